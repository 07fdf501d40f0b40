/** The table's host in a room, where the server keeps the time. */

import type { Reply, Settings, Snapshot, Traits } from "../protocol";
import css from "../styles/room/table.css";
import type { Dialogs } from "../table/dialogs/dialogs";
import { mount } from "../table/layout";
import type { Changeable, Host, Message } from "../table/state/host";
import { Table } from "../table/state/table";
import { h } from "../ui/dom";
import type { Part } from "../ui/part";
import { followTheme } from "../ui/theme";

/** What a room's table is drawn from. It has no menu, since nobody there may deal. */
export type Served = Settings & { state: Snapshot };

export class ServedTable implements Host {
  readonly el = h("div.served");
  readonly table: Table;
  readonly isServed = true;
  /** The settings that this screen has changed. Only the speed of a replay is its own to change. */
  private readonly changed: Partial<Changeable> = {};
  reply = (_reply: Reply): void => {};
  private onState = (): void => {};

  constructor(
    private traits: Served,
    readonly send: (message: Message) => void,
    readonly signal: AbortSignal,
    bar: (table: Table) => Part,
    dialogs?: Dialogs,
  ) {
    this.table = new Table(this);
    const root = mount(this.table, this.el, bar(this.table), dialogs);
    root.after(h("style", {}, css));
    followTheme(this.el, root, signal);
  }

  show(traits: Served): void {
    this.traits = traits;
    this.onState();
  }

  get<Name extends keyof Traits>(name: Name): Traits[Name] {
    return ({ ...this.traits, ...this.changed } as Traits)[name];
  }

  change<Name extends keyof Changeable>(name: Name, value: Changeable[Name]): void {
    if (name === "pace") this.changed[name] = value;
    this.table.redraw();
  }

  onChange(name: keyof Traits, listener: () => void): void {
    if (name === "state") this.onState = listener;
  }

  onReply(listener: (reply: Reply) => void): void {
    this.reply = listener;
  }

  /** Reports nothing, since the page around the table tells of a lost connection. */
  trouble(): null {
    return null;
  }
}

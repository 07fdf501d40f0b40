// Written by scripts/write_protocol.py from doubt_widget/text/messages.py. Do not edit.

/** The translations that a browser needs. They are sent once, not with each snapshot. */
export interface Messages {
  language: string;
  /** Each one's own name, by its code. */
  languages: Record<string, string>;
  /** The form that each count from 0 to 199 takes. Empty for English. */
  plurals: Array<number>;
  /** The forms of each message, by its English. */
  translations: Record<string, Array<string>>;
}

"""Find out whether a graphics card really draws a browser's pages."""

from collections.abc import Mapping
from typing import Any

from playwright.sync_api import Browser

STAGES = ("rasterization", "gpu_compositing")
# Programs that stand in for a card. Chromium can report every stage as enabled on them.
EMULATORS = ("swiftshader", "llvmpipe", "softpipe", "basic render driver", "software renderer")


class NoGraphicsCardError(Exception):
    """The processor would do some of the drawing."""


def graphics_report(browser: Browser) -> Mapping[str, Any]:
    """What chrome://gpu shows."""
    session = browser.new_browser_cdp_session()
    report: Mapping[str, Any] = session.send("SystemInfo.getInfo")["gpu"]
    session.detach()
    return report


def card_in_use(report: Mapping[str, Any]) -> str:
    """The name of the card that does every stage of the drawing."""
    for stage in STAGES:
        status = report["featureStatus"][stage]
        if not status.startswith("enabled"):
            raise NoGraphicsCardError(f"Chromium reports {stage} as {status}")
    name: str = report["auxAttributes"]["glRenderer"]
    if any(emulator in name.lower() for emulator in EMULATORS):
        raise NoGraphicsCardError(f"the processor emulates one, as {name}")
    return name

"""The table's benchmark never passes the processor's drawing off as a graphics card's."""

import pytest

from benchmarks.graphics import NoGraphicsCardError, card_in_use, graphics_report

CARD = "ANGLE (Intel, Mesa Intel(R) UHD Graphics 620, OpenGL 4.6)"


def report(renderer, **stages):
    status = {"rasterization": "enabled_force", "gpu_compositing": "enabled", **stages}
    return {"featureStatus": status, "auxAttributes": {"glRenderer": renderer}}


def test_a_card_at_work_is_named():
    assert card_in_use(report(CARD)) == CARD


@pytest.mark.parametrize("stage", ["rasterization", "gpu_compositing"])
def test_a_card_must_do_every_stage(stage):
    with pytest.raises(NoGraphicsCardError, match=f"{stage} as disabled_software"):
        card_in_use(report(CARD, **{stage: "disabled_software"}))


@pytest.mark.parametrize(
    "renderer",
    [
        "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver-5.0.0)",
        "ANGLE (Mesa/X.org, llvmpipe (LLVM 15.0.6 256 bits), OpenGL ES 3.2 Mesa 22.3.6)",
    ],
)
def test_an_emulated_card_is_refused(renderer):
    with pytest.raises(NoGraphicsCardError, match="emulates"):
        card_in_use(report(renderer))


@pytest.mark.browser
def test_a_real_browser_without_a_card_is_refused(browser):
    with pytest.raises(NoGraphicsCardError, match="Chromium reports"):
        card_in_use(graphics_report(browser))

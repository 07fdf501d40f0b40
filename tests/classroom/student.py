"""What a student does with the course, for trying it on each kind of host."""

from playwright.sync_api import expect

from tests.browser.harness import PANEL
from tests.browser.player import play_turns, table_on

SLIDER = "[role=slider]:visible, .ui-slider-handle:visible"  # In ipywidgets 7 it has no role.


def run_instead(notebook, file):
    """Put another notebook's cells in the open one and run them, which spares a kernel's start."""
    notebook.python("%reset -f")
    notebook.page.evaluate(f"text => {PANEL}.model.fromString(text)", file.read_text("utf-8"))
    notebook.run_all()
    cells = notebook.page.evaluate(f"() => {PANEL}.model.toJSON().cells")
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code"), file


def scroll_to(notebook, code):
    """Bring the first cell that holds `code` onto the page."""
    cells = notebook.cell_sources()
    index = next(i for i, (kind, text) in enumerate(cells) if kind == "code" and code in text)
    notebook.page.evaluate(f"index => {PANEL}.content.scrollToItem(index, 'start')", index)


def play_at_the_table(notebook):
    scroll_to(notebook, "dw.Table(")
    expect(notebook.page.get_by_role("group", name="Your hand")).to_be_visible()
    notebook.python("table.new_game(seed=1); table.pace = table.countdown = 0")
    position = notebook.value("table.state['position']")
    expect(table_on(notebook.page)).to_have_attribute("data-position", str(position))
    assert play_turns(notebook.page, 4)
    assert notebook.value("any(e.kind == 'played' and e.seat == 0 for e in table.game.events)")


def take_the_quiz(notebook, name):
    """Guess 55% and then nine times 50%, and return the line to hand in."""
    page = notebook.page
    scroll_to(notebook, "Quiz(")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Begin").click()
    expect(page.get_by_text("Claim 1 of 10")).to_be_visible()
    page.locator(SLIDER).press("ArrowRight")
    for number in range(2, 11):
        page.get_by_role("button", name="Next", exact=True).click()
        expect(page.get_by_text(f"Claim {number} of 10")).to_be_visible()
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_text("ten guesses: 55%, 50%")).to_be_visible()
    expect(page.locator(".quiz-code")).to_contain_text(name)
    return page.locator(".quiz-code").inner_text()


def move_a_slider_of_lesson_two(notebook):
    scroll_to(notebook, "explore(east")
    sliders = notebook.page.locator(".widget-vbox", has_text="bluffs by choice")
    picture = sliders.locator(".widget-html")
    expect(picture.locator("svg").first).to_be_visible()
    row = sliders.locator(".widget-slider", has_text="bluffs by choice")
    readout = row.locator(".widget-readout")
    expect(readout).to_contain_text("%")
    before, start = picture.text_content(), readout.text_content()
    # A key is lost if the notebook takes the focus just then, and one step may not show.
    for _ in range(5):
        row.locator(SLIDER).press("ArrowRight", delay=50)
        notebook.page.wait_for_timeout(200)
    expect(readout).not_to_have_text(start)
    expect(picture).not_to_have_text(before)

from pathlib import Path

import pytest
from playwright.sync_api import expect

from doubt_widget.classroom import Quiz
from tests.browser.harness import jupyter_server

NOTEBOOK = Path(__file__).parents[2] / "notebooks/quiz.ipynb"


def press(quiz, **message):
    quiz.form.children[-1]._handle_custom_msg(message, [])


def test_running_the_cell_again_keeps_the_guesses_until_they_are_cleared():
    screen, name, first, *_ = Quiz(seed=11).form.children
    name.value, first.value = "Ada", 0.2
    again = Quiz(seed=11)
    press(again, page=11)
    assert again.code("Ada", [0.2, *[0.5] * 9]) in again.form.children[0].value
    assert Quiz(seed=12).form.children[1].value == ""
    press(again, page=0, clear=True)
    assert (name.value, first.value) == ("", 0.5)
    assert "Truth or bluff?" in screen.value


def test_there_is_no_line_without_a_name():
    quiz = Quiz(seed=13)
    press(quiz, page=11)
    screen, name, *_ = quiz.form.children
    assert "quiz-code" not in screen.value
    name.value = "<b>"
    assert quiz.code("<b>", [0.5] * 10).replace("<b>", "&lt;b&gt;") in screen.value


def test_the_paste_box_keeps_its_text_for_another_seed():
    box, screen = Quiz(seed=1).paste_box().children
    box.value = Quiz(seed=2).code("Ada", [0.5] * 10)
    assert "another seed" in screen.value
    assert "<bdi>Ada</bdi>" in Quiz(seed=2).paste_box().children[1].value
    assert Quiz(seed=2).results().leaderboard[0].name == "Ada"
    box.value = "x" * 300_000
    assert "over 200,000" in screen.value
    box.value = ""


@pytest.mark.browser
def test_a_clumsy_student_and_then_the_teacher(browser, tmp_path):
    with (
        jupyter_server(tmp_path) as server,
        server.notebook(browser, NOTEBOOK, run=False) as notebook,
    ):
        page = notebook.page
        notebook.run_cell(3)  # The teacher's cell needs no other.
        notebook.run_cell(1)
        page.get_by_label("Your name").fill('Zoë "Z" \\N')
        page.get_by_role("button", name="Begin").click()
        page.get_by_role("slider").press("ArrowRight")
        forward = page.get_by_role("button", name="Next", exact=True)
        forward.press("Enter")
        expect(page.get_by_text("Claim 2 of 10")).to_be_visible()
        forward.dispatch_event("click", {"detail": 2})  # The second half of a slow double click.
        notebook.run_cell(1)
        for number in range(2, 10):
            expect(page.get_by_text(f"Claim {number} of 10")).to_be_visible()
            forward.dblclick()
        page.get_by_role("button", name="Finish").dblclick()
        page.get_by_role("button", name="Clear for").dblclick()
        expect(page.get_by_role("button", name="Press again")).to_be_visible()
        expect(page.get_by_text("ten guesses: 55%, 50%")).to_be_visible()
        line = page.locator(".quiz-code").inner_text()
        page.get_by_placeholder("Paste the lines").fill(f"\"\"\" ''' C:\\Users\n{line}\\")
        expect(page.locator(".doubt-quiz bdi")).to_have_text('Zoë "Z" \\N')
        assert page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)").count() == 0
        page.get_by_role("button", name="Press again").click()
        expect(page.get_by_role("button", name="Begin")).to_be_visible()
        expect(page.get_by_label("Your name")).to_have_value("")

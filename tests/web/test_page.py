"""The playground in Chromium, by real clicks and keys."""

import json
import math
import os
import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)
OPEN = "#board=..../..../...."


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def site(serve):
    return f"http://{serve('--memory', '64M')[1]}/"


@pytest.fixture
def visit(browser, site):
    """Opens a link. The page may neither throw nor ask any other site."""
    contexts, faults = [], []

    def open_page(link="", site=site, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1200, "height": 1000}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        page.goto(site + link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def shows(page, count, atlas=None):
    expect(page.locator("#count")).to_have_text(str(count))
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    if atlas is not None:
        expect(page.locator(".cell > span")).to_have_text([word.strip("_") for word in atlas.split()])


def drag(page, first, last):
    cell(page, first).hover()
    page.mouse.down()
    box = cell(page, last).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.up()


def test_the_examples(visit):
    page = visit()
    shows(page, 60)
    for name, count in [
        ("Forward knight", 20),
        ("A cycle", "Infinitely many"),
        ("A budget", 24),
        ("Obstacles", 60),
    ]:
        page.get_by_role("link", name=name).click()
        shows(page, count)
    page.go_back()
    shows(page, 24)
    page.get_by_text("Cost", exact=True).click()
    cell(page, "0,0").click()
    page.keyboard.press("9")
    expect(cell(page, "0,0").locator("small")).to_have_text("9")
    shows(page, 0)
    page.get_by_label("Budget: number").fill("27")
    shows(page, 24)


def test_clicks_and_drags_edit_the_board(visit):
    page = visit(OPEN)
    shows(page, 10, "1 1 1 1  1 2 3 4  1 3 6 10")
    cell(page, "1,1").click()
    shows(page, 4, "1 1 1 1  1 _ 1 2  1 1 2 4")
    cell(page, "1,1").click()
    drag(page, "1,0", "1,2")
    shows(page, 1, "1 1 1 1  _ _ _ 1  0 0 0 1")
    drag(page, "1,2", "1,0")
    drag(page, "0,0", "0,1")
    shows(page, 6, "0 1 1 1  0 1 2 3  0 1 3 6")
    page.get_by_text("End", exact=True).click()
    cell(page, "1,2").click()
    shows(page, 2)
    page.get_by_label("Rows").fill("2")
    page.get_by_label("Columns").fill("3")
    page.keyboard.press("Enter")
    shows(page, 2, "0 1 1  0 1 2")
    page.get_by_text("Paste a board").click()
    page.get_by_label("Board as text").fill("[[0,0,1,0],[0,0,0,0],[0,1,0,0]]")
    page.get_by_role("button", name="Use this board").click()
    shows(page, 4, "1 1 _ 0  1 2 2 2  1 _ 2 4")
    page.get_by_role("button", name="Clear").click()
    shows(page, 10)


def test_moves_rules_and_arithmetic(visit):
    page = visit(OPEN)
    page.get_by_role("button", name="Move 1,1").click()
    shows(page, 25, "1 1 1 1  1 3 5 7  1 5 13 25")
    expect(page.get_by_label("Preset")).to_have_value("delannoy")
    page.get_by_label("Arithmetic").select_option("mod")
    shows(page, 4, "1 1 1 1  1 3 5 0  1 5 6 4")
    page.get_by_label("Arithmetic").select_option("approx")
    shows(page, "2.50000000000e+01", "1 1 1 1  1 3 5 7  1 5 13 25")
    page.get_by_label("Arithmetic").select_option("exact")
    page.get_by_label("Shortest").check()
    page.get_by_label("Each cell shows").select_option("traffic")
    shows(page, 3, "3 1 0 0  0 2 2 0  0 0 1 3")
    page.get_by_label("Any distance").check()
    expect(page.get_by_label("Preset")).to_have_value("forward-queen")
    shows(page, 4)


def test_the_pad_agrees_with_the_engines_presets(visit, waycount):
    page = visit(OPEN)
    listed = re.search(r"the presets are (.*)", waycount("count", "[[0]]", "--moves", "x", status=2).stderr)[
        1
    ]
    assert page.locator("#preset option:enabled").all_inner_texts() == listed.split(", ")
    for preset in listed.split(", "):
        page.get_by_label("Preset").select_option(preset)
        lit = page.locator('#pad [aria-pressed="true"]').evaluate_all(
            "all => all.map(button => button.value)"
        )
        star = "*" if page.get_by_label("Any distance").is_checked() else ""
        one_move = ("atlas", "--size", "7x7", "--from", "3,3", "--steps", "1", "--moves")
        assert (
            waycount(*one_move, " ".join(step + star for step in lit)).stdout
            == waycount(*one_move, preset).stdout
        )


def test_feeders_fill_order_and_samples(visit):
    page = visit("#board=.../...")
    cell(page, "1,2").hover()
    expect(page.locator("#sum")).to_have_text("ways(1,2) = ways(1,1) + ways(0,2) = 2 + 1 = 3")
    assert page.locator(".feeder").evaluate_all("all => all.map(cell => cell.dataset.cell)") == ["0,2", "1,1"]
    for atlas in ["1 _ _ _ _ _", "1 1 _ _ _ _", "1 1 _ 1 _ _"]:
        page.get_by_role("button", name="Next cell").click()
        shows(page, 3, atlas)
    expect(page.locator("#sum")).to_have_text("ways(1,0) = ways(0,0) = 1")
    page.get_by_role("button", name="Previous cell").click()
    expect(page.locator("#step-words")).to_have_text("2 of 6")
    page.get_by_label("Cells filled").press("End")
    shows(page, 3, "1 1 1  1 2 3")
    page.get_by_role("button", name="Sample a route").click()
    expect(page.locator("#sum")).to_have_text(re.compile(r"^0,0 (0,1 0,2|0,1 1,1|1,0 1,1) 1,2$"))
    expect(page.locator("#route")).to_have_attribute("d", re.compile("^(M[^M]+){6}$"))
    page.get_by_text("How it is counted").click()
    expect(page.locator("#explanation")).to_contain_text("ways(r, c) = ways(r, c-1) + ways(r-1, c)")


def test_a_cycle_and_its_finite_questions(visit):
    page = visit("#board=.../.../...&moves=four")
    for question, rule, count in [
        ("Shortest", "shortest", 6),
        ("Steps: 6", "steps", 60),
        ("Max steps: 6", "max-steps", 66),
        ("No cell twice", "simple", 12),
    ]:
        shows(page, "Infinitely many", "∞ " * 9)
        expect(page.locator("#cycle")).to_have_attribute("d", re.compile("M"))
        page.get_by_role("button", name=question, exact=True).click()
        shows(page, count)
        expect(page.locator("#infinite")).to_be_hidden()
        page.locator(f"#rule-{rule}").uncheck()


def test_the_link_and_the_commands_keep_the_question(visit, waycount):
    page = visit(
        "#board=..../..../....&costs=1234/4321/1111", permissions=["clipboard-read", "clipboard-write"]
    )
    cell(page, "0,3").click()
    drag(page, "0,0", "1,0")
    page.get_by_label("Moves as text").fill("-1,0 0,1:2 1,1")
    page.get_by_label("Budget: number").click()
    page.get_by_label("Budget: number").fill("12")
    page.get_by_label("Each cell shows").select_option("departures")
    expect(page).to_have_url(re.compile("budget=12&of=departures"))
    page.reload()
    printed = {}
    for command in ("count", "atlas"):
        page.get_by_role("button", name=f"Copy the {command} command").click()
        expect(page.locator(f"#copy-{command}")).to_have_text("Copied")
        words = shlex.split(page.evaluate("navigator.clipboard.readText()"))
        printed[command] = json.loads(waycount(*words[1:], "--format", "list").stdout)
    assert {"--from", "--costs", "-1,0 0,1:2 1,1"} <= set(words)
    assert printed["count"] == printed["atlas"][1][0] > 0
    printed["atlas"][0][3] = "_"
    shows(page, printed["count"], " ".join(str(count) for row in printed["atlas"] for count in row))


def test_errors_are_plain_messages_and_keep_the_board(visit, serve):
    process, address = serve("--memory", "64M")
    page = visit("#board=.x../..../....", f"http://{address}/")
    message = page.get_by_role("alert")
    page.get_by_label("Moves as text").fill("<b>rook</b>")
    page.keyboard.press("Enter")
    expect(message).to_contain_text("<b>rook</b>")
    shows(page, "No count", "_ " * 12)
    page.get_by_label("Preset").select_option("four")
    page.get_by_label("Steps: number", exact=True).fill("1e15")
    expect(message).to_contain_text("Over the playground's cap")
    page.get_by_label("Steps: number", exact=True).fill("5")
    shows(page, 4)
    expect(message).to_be_hidden()
    page.get_by_text("Paste a board").click()
    for pasted, words in [("..\n.?\n", "?"), ("." * 41, "1 to 40 rows and columns"), ("S.S", "one S")]:
        page.get_by_label("Board as text").fill(pasted)
        page.get_by_role("button", name="Use this board").click()
        expect(message).to_contain_text(words)
    page.evaluate("location.hash = 'board=../.'")
    expect(message).to_contain_text("The link is damaged")
    shows(page, 4)
    process.terminate()
    process.wait()
    cell(page, "2,0").click()
    expect(message).to_contain_text("The server does not answer")
    expect(page.locator(".cell.wall")).to_have_count(2)


def test_each_edit_replaces_the_work_before_it(visit):
    page = visit(OPEN)
    shows(page, 10)
    turns = []
    for name in ("0,1", "1,1"):
        with page.expect_request(lambda request: '"command":"atlas"' in (request.post_data or "")) as sent:
            cell(page, name).click()
        turns.append(re.search(r"lane=(\w+)&turn=(\d+)", sent.value.url).groups())
    assert turns[1] == (turns[0][0], str(int(turns[0][1]) + 1))
    shows(page, 1)


def test_the_keyboard_alone(visit):
    page = visit(OPEN)
    shows(page, 10)
    # Four examples, the tools and a button come before the board.
    for key in ["Tab"] * 7 + ["ArrowDown", "ArrowRight", "Space"]:
        page.keyboard.press(key)
    shows(page, 4)
    expect(cell(page, "1,1")).to_be_focused()
    for key in ("ArrowRight", "e"):
        page.keyboard.press(key)
    shows(page, 1)
    expect(cell(page, "1,2")).to_have_attribute("aria-label", "1,2: end, 1")
    expect(page.locator("#sum")).to_have_text("ways(1,2) = ways(0,2) = 1")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Previous cell")).to_be_focused()


def test_a_phone_in_the_dark(visit):
    page = visit(OPEN, viewport={"width": 340, "height": 700}, has_touch=True, color_scheme="dark")
    cell(page, "1,1").tap()
    shows(page, 4)
    page.get_by_text("Look", exact=True).tap()
    cell(page, "2,3").tap()
    expect(page.locator("#sum")).to_contain_text("= 2 + 2 = 4")
    page.goto(page.url.partition("#")[0] + "#board=" + "/".join(["." * 40] * 40))
    shows(page, math.comb(78, 39))
    expect(cell(page, "39,39").locator("span")).to_have_text("2.7e22")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 28)")
    page.emulate_media(color_scheme="light")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")

"""The gallery's filters, and zooming a map."""

import pytest

from convert18.cli import main
from convert18.title import Library, dumps


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    base = {"grid": {"layout": "flat"}, "hexes": [{"id": "A1", "color": "gray"}]}
    solo = {"format_version": 1, "folder": "g_0", "name": "Zürich", "players": {"min": 1, "max": 1}, "base": base}
    (folder / "g_0.json").write_text(dumps(solo), encoding="utf-8")
    assert main(["render", str(folder), "--out", str(folder / "pages")]) == 0
    return folder / "pages"


def test_the_gallery_is_sorted_by_title_and_filtered(visit, gallery):
    page = visit((gallery / "index.html").as_uri(), width=375)
    shown = page.locator(".card:visible h2").all_inner_texts
    bundled = sorted(Library().load(name).name for name in Library())
    assert shown() == [*bundled, "Zürich"]
    page.fill("[name=words]", "zurich")
    assert shown() == ["Zürich"]
    page.fill("[name=words]", "")
    page.select_option("[name=status]", "plays")
    assert shown() == bundled
    page.select_option("[name=players]", "1")
    assert shown() == []


def view(page):
    return [float(number) for number in page.get_attribute(".map > svg", "viewBox").split()]


def middle_of_the_map(page):
    box = page.locator(".map > svg").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 100


def test_a_mouse_zooms_and_pans_a_map(visit, gallery):
    page = visit((gallery / "g_18_lakes.html").as_uri())
    whole, (x, y) = view(page), middle_of_the_map(page)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -100)
    page.wait_for_selector(".map.zoomed")
    zoomed = view(page)
    page.mouse.down()
    page.mouse.move(x - 30, y)
    page.mouse.up()
    assert zoomed[2] < whole[2]
    assert view(page)[0] > zoomed[0]
    page.click("[data-zoom=fit]")
    assert view(page) == pytest.approx(whole)


def test_two_fingers_zoom_a_map_and_one_pans_it(visit, browser, gallery):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be given two fingers")
    page = visit((gallery / "g_18_lakes.html").as_uri(), width=375)
    whole, (x, y), screen = view(page), middle_of_the_map(page), page.context.new_cdp_session(page)

    def gesture(*moments):
        for kind, fingers in zip(("touchStart", "touchMove", "touchEnd"), (*moments, ()), strict=True):
            points = [{"id": id, "x": x + shift, "y": y} for id, shift in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return view(page)

    zoomed = gesture((-30, 30), (-90, 90))
    assert zoomed[2] == pytest.approx(whole[2] / 3, rel=0.05)
    assert gesture((0,), (-60,))[0] > zoomed[0]

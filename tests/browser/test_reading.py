"""Reading the model: the table of coefficients, the band and the bootstrap fits."""

import re

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DRAWN = re.compile("^M")


def test_the_table_fits_a_phone_and_resamples_return_after_an_edit(anywhere):
    query = "data=challenger&view=coefficients&confidence=1&resample=1&step=end"
    lab = anywhere(query, viewport=PHONE)
    view = lab.page.locator('[data-name="coefficients"]')
    expect(view).to_contain_text("0.641 to 0.98")
    for part in (".sheet", ".lines"):
        assert view.locator(part).evaluate("node => node.scrollWidth <= node.clientWidth")
    expect(lab.page.locator('path[data-name="confidence band"]')).to_have_attribute("d", DRAWN)
    resamples = lab.page.locator('path[data-name="resamples"]')
    expect(resamples).to_have_attribute("d", DRAWN)
    before = resamples.get_attribute("d")

    lab.page.get_by_test_id("plane").click(position={"x": 200, "y": 100})
    lab.until(points=24)
    expect(view).not_to_contain_text("0.641 to 0.98")
    expect(resamples).to_have_attribute("d", DRAWN)
    expect(resamples).not_to_have_attribute("d", before)

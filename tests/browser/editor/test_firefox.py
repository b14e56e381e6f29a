import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.editor.driver import BOXES, RANGE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")
SHOWN = "return [...document.querySelectorAll('main .mention')].map((mark) => [mark.textContent, mark.title])"

pytestmark = pytest.mark.skipif(not (FIREFOX and GECKODRIVER), reason="Firefox or geckodriver is not installed")


@pytest.fixture
def firefox(server, drafts):
    _, cookies, urls = drafts
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as browser:
        browser.get(f"{server.url}/sign-in/")
        for cookie in cookies:
            browser.add_cookie({"name": cookie["name"], "value": cookie["value"]})
        browser.get(server.url + urls.pop())
        yield browser


def click_and_type(firefox, word, keys):
    box = firefox.execute_script(f"return ({BOXES})(({RANGE})([arguments[0], 0]))[0]", word)
    actions = ActionChains(firefox, duration=0)
    actions.w3c_actions.pointer_action.move_to_location(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    actions.w3c_actions.key_action.pause()
    actions.click().send_keys(keys).perform()


def shown_once_saved(firefox):
    WebDriverWait(firefox, 30, 0.05).until(lambda _: firefox.find_element(By.ID, "save-state").text == "Saved")
    return firefox.execute_script(SHOWN)


def test_firefox_marks_links_undoes_and_reloads(firefox):
    click_and_type(firefox, "Ann", "n")
    click_and_type(firefox, "she", "1")
    click_and_type(firefox, "Bill", "n")
    assert shown_once_saved(firefox) == [["Ann", "Ann"], ["she", "Ann"], ["Bill", "Bill"]]
    ActionChains(firefox).send_keys("z").perform()
    assert shown_once_saved(firefox) == [["Ann", "Ann"], ["she", "Ann"]]
    firefox.refresh()
    assert shown_once_saved(firefox) == [["Ann", "Ann"], ["she", "Ann"]]

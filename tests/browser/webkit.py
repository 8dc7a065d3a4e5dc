"""WebKitGTK through its WebDriver, on a screen of its own. Playwright drives only its own build."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager

from selenium import webdriver
from selenium.webdriver.common.utils import free_port, is_url_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.installed import require

# No page here lives long enough to repay the optimising compilers, and there is no GPU.
_LIGHT = {
    "JSC_useOMGJIT": "0",
    "JSC_useFTLJIT": "0",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
}


@contextmanager
def _running(command, **options):
    with subprocess.Popen(
        command, start_new_session=True, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(home):
    screen = [require("xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    port = free_port()
    server = [require("dbus-daemon"), "--", require("webkit2gtk-driver"), f"--port={port}"]
    with ExitStack() as stack:
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE, text=True))
        env = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(home)}
        process = stack.enter_context(_running(server, env=os.environ | _LIGHT | env))
        while not is_url_connectable(port):
            assert process.poll() is None, "WebKitWebDriver did not start"
            time.sleep(0.1)
        connection = RemoteConnection(client_config=ClientConfig(f"http://127.0.0.1:{port}"))
        with webdriver.Remote(connection, options=webdriver.WebKitGTKOptions()) as driver:
            yield _Tab(driver)


class _Tab:
    def __init__(self, driver):
        self._driver = driver
        self.go = driver.get

    def evaluate(self, function):
        return self._driver.execute_script(f"return ({function})()")

    def click(self, x, y):
        actions = webdriver.ActionChains(self._driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, keys):
        webdriver.ActionChains(self._driver).send_keys(keys).perform()

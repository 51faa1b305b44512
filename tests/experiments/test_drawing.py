import subprocess
import sys

import pytest

# The main thread does what Qt does when it starts a timer: it holds the GIL, and asks for the
# lock of Windows' loader.
FIRST_CHART = """
import ctypes, sys
from concurrent.futures import ThreadPoolExecutor
from searchlab.experiments.reporting.drawing import Chart, Look
sys.setswitchinterval(0.001)
Chart.draw = lambda *_: None
picture = ThreadPoolExecutor().submit(Chart("", "Title", "").png, 300, 200, Look())
kernel = ctypes.PyDLL("kernel32")
while not picture.done():
    kernel.LoadLibraryW("kernel32")
print(picture.result()[1:4].decode())
"""


@pytest.mark.skipif(sys.platform != "win32", reason="It is about Windows' loader.")
def test_the_first_chart_on_a_worker_does_not_freeze_the_main_thread():
    ended = subprocess.run([sys.executable, "-c", FIRST_CHART], capture_output=True, timeout=90)
    assert ended.stdout.strip() == b"PNG", ended.stderr

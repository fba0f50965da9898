"""The GIL, Ctrl+C, and other threads and processes."""
import multiprocessing
import os
import signal
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import raydial
from support import ROOT, InFolder, ball_scene


def middle_pixel(_: int) -> list[int]:
    return [int(level) for level in raydial.render(ball_scene())[10, 15]]


class Threads(InFolder):
    def test_ctrl_c_from_another_thread_stops_a_render_of_hours(self) -> None:
        """The timer can fire only if the GIL is free. One tile alone would take minutes."""
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        scene = raydial.load(ROOT / "assets/examples/11-cornell-box.toml", ["render.indirect=path"])
        before = raydial.render(scene, (16, 16), 2)
        start = time.process_time()
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            raydial.render(scene, (256, 256), 1_000_000, threads=2)
        self.assertLess(time.process_time() - start, 3)
        np.testing.assert_array_equal(raydial.render(scene, (16, 16), 2), before)

    def test_threads_may_render_one_scene_at_once(self) -> None:
        scene = raydial.load(ROOT / "assets/welcome.toml")
        sizes = [(40 + i, 30) for i in range(12)]
        with ThreadPoolExecutor(4) as pool:
            pictures = list(pool.map(lambda size: raydial.render(scene, size, 2), sizes))
        for size, picture in zip(sizes, pictures):
            np.testing.assert_array_equal(picture, raydial.render(scene, size, 2))

    def test_a_pool_of_processes_renders(self) -> None:
        with multiprocessing.get_context("spawn").Pool(2) as pool:
            self.assertEqual(pool.map(middle_pixel, range(2)), [[255, 51, 0]] * 2)

    def test_python_exits_while_a_daemon_thread_renders(self) -> None:
        self.python("-c", f"""
import raydial, threading, time
scene = raydial.load({str(ROOT / "assets/welcome.toml")!r})
threading.Thread(target=raydial.render, args=(scene, None, 1_000_000), daemon=True).start()
time.sleep(0.5)""")


if __name__ == "__main__":
    unittest.main()

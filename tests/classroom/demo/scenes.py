"""Boards for the flood demo, and its frames as text."""

from minesweeper import HARD
from minesweeper.classroom.demo.frames import Frames
from minesweeper.classroom.demo.scene import TEACHING_FLAGS, TEACHING_LAYOUT, Scene
from minesweeper.display.screen import Screen
from minesweeper.engine.dealing import deal
from minesweeper.engine.settings import Settings

TEACHING = Scene.of(TEACHING_LAYOUT, None, TEACHING_FLAGS)
HARD_SCENE = Scene.of(deal(Settings(HARD, seed=2), (15, 29)), (15, 29), ())


def drawn_frames(scene, fill, source, every=1):
    """The text of every so many frames, and of the last."""
    frames = Frames(scene, fill, source)
    numbers = [*range(0, frames.last, every), frames.last]
    return ["\n".join(frames.frame(number, Screen())) for number in numbers]

"""The trial's cases. Each depends only on the seed and its number, and is drawn once."""
import hashlib
import io
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

import by_geometry
import by_matrices
import by_subject
import by_viewport
from made_scenes import make_scene
from rt_file import Levels, Scene, read_scene
from screenshots import KINDS, screenshot

TRACERS = {"subject": by_subject, "viewport": by_viewport, "matrices": by_matrices, "geometry": by_geometry}
SHAPES = [16 / 9, 4 / 3, 3 / 2]
# A mistake counts only if it shows: in the screenshot, so many of the pixels must change by so many levels.
VISIBLE_SHARE, VISIBLE_LEVELS = 0.0005, 20
PREVIEW_WIDTH = 96
SCENES_TO_TRY, MOST_THINGS = 40, 30


@dataclass
class Case:
    number: int
    tracer: str
    mistake: str  # Empty for a right picture.
    kind: str
    scene: str
    picture: str


def draw(tracer: str, scene: Scene, width: int, shape: float, mistake: str) -> Levels:
    if mistake == "small_object_missing":
        smallest = min(scene.things, key=lambda thing: thing.diameter or np.inf)
        scene = replace(scene, things=[thing for thing in scene.things if thing is not smallest] or scene.things)
    with np.errstate(all="ignore"):  # A ray that misses has no real root.
        return np.asarray(TRACERS[tracer].draw(scene, width, round(width / shape), mistake))


def differ(a: Levels, b: Levels) -> bool:
    return bool((abs(a.astype(int) - b).max(axis=2) > VISIBLE_LEVELS).mean() >= VISIBLE_SHARE)


def decoded(contents: bytes) -> Levels:
    return np.asarray(Image.open(io.BytesIO(contents)))


def usable_scenes(folder: Path) -> list[str]:
    texts = []
    for file in sorted(folder.glob("*.rt")):
        try:
            with np.errstate(all="ignore"):
                if len(read_scene(file.read_text()).things) <= MOST_THINGS:
                    texts.append(file.read_text())
        except (ValueError, TypeError):
            continue
    return texts


class Cases:
    """Right and wrong pictures take turns, and so do the kinds of screenshot and the ray tracers."""

    def __init__(self, cache: Path, seed: int, width: int, scenes: Path | None) -> None:
        self.seed, self.width = seed, width
        self.texts = usable_scenes(scenes) if scenes else []
        if scenes and not self.texts:
            raise SystemExit(f"{scenes} has no scene that the trial's ray tracers can draw")
        sources = [file.read_text() for file in sorted(Path(__file__).parent.glob("*.py")) if file.stem != "verdicts"]
        self.folder = cache / f"{seed}-{hashlib.sha256(repr((sources, self.texts, width)).encode()).hexdigest()[:6]}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def get(self, number: int) -> Case:
        record = self.folder / f"{number}.json"
        if not record.exists():
            draft = record.with_suffix(".draft")
            draft.write_text(json.dumps(asdict(self.make(number))))
            draft.replace(record)
        return Case(**json.loads(record.read_text()))

    def make(self, number: int) -> Case:
        dice = Random(f"{self.seed} {number}")
        pair, is_wrong = divmod(number, 2)
        kind = KINDS[pair % len(KINDS)]
        tracer = list(TRACERS)[(pair + pair // (2 * len(KINDS))) % len(TRACERS)]
        while True:
            mistake = dice.choice(TRACERS[tracer].MISTAKES) if is_wrong else ""
            for _ in range(SCENES_TO_TRY):
                text = dice.choice(self.texts) if self.texts else make_scene(dice)
                if shot := self.shoot(tracer, read_scene(text), mistake, kind, dice):
                    scene, picture = self.folder / f"{number}.rt", self.folder / f"{number}{shot[1]}"
                    scene.write_text(text)
                    picture.write_bytes(shot[0])
                    return Case(number, tracer, mistake, kind, scene.name, picture.name)

    def shoot(self, tracer: str, scene: Scene, mistake: str, kind: str, dice: Random) -> tuple[bytes, str] | None:
        """Nothing if the right picture is blank, or the mistake does not show."""
        shape, handling = dice.choice(SHAPES), dice.random()
        preview = draw(tracer, scene, PREVIEW_WIDTH, shape, "")
        if not differ(preview, preview[:1, :1]):
            return None
        if mistake and not differ(preview, draw(tracer, scene, PREVIEW_WIDTH, shape, mistake)):
            return None
        right = screenshot(draw(tracer, scene, self.width, shape, ""), kind, Random(handling))
        if not mistake:
            return right
        wrong = screenshot(draw(tracer, scene, self.width, shape, mistake), kind, Random(handling))
        return wrong if differ(decoded(right[0]), decoded(wrong[0])) else None

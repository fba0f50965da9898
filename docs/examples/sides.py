"""sides.py MODEL FOLDER: renders a model from 100 sides, with its depth, its normals and the camera."""
import sys
from pathlib import Path

import numpy as np
import raydial

scene = raydial.load(sys.argv[1], ["world.background=transparent", "world.floor=none", "render.size=256x256"])
folder = Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)

low, high = np.array(raydial.bounds(scene))
centre, radius = (low + high) / 2, np.linalg.norm(high - low) / 2
for side in range(100):
    # A spiral that turns by the golden angle spreads the cameras evenly over a sphere.
    height, angle = 1 - (side + 0.5) / 50, side * np.pi * (3 - np.sqrt(5))
    across = np.sqrt(1 - height**2)
    position = centre + 3 * radius * np.array([across * np.cos(angle), height, across * np.sin(angle)])
    scene.camera = raydial.Camera(position=position, look_at=centre, fov=40)
    raydial.save(raydial.render(scene, samples=4), folder / f"{side:03}.png")
    np.savez_compressed(folder / f"{side:03}.npz", position=position, look_at=centre, fov=scene.camera.fov,
                        depth=raydial.render(scene, output="depth"), normals=raydial.render(scene, output="normals"))

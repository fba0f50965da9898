"""Seeded .rt scenes such as students write to try their programs."""
import math
from random import Random

COLORS = ["255,0,0", "0,255,0", "0,0,255", "255,255,0", "255,128,0", "10,200,220", "200,60,200", "255,255,255",
          "136,78,40", "90,160,70", "240,150,170", "70,110,230"]
GROUNDS = ["200,200,200", "255,255,255", "120,120,120", "0,0,225", "170,200,150", "220,190,140"]
LIGHT_COLORS = ["255,255,255"] * 3 + ["255,220,170", "150,180,255", "255,120,120"]


def triple(*numbers: float) -> str:
    return ",".join(f"{round(number, 3) + 0:g}" for number in numbers)


def make_scene(dice: Random) -> str:
    """The objects stand about the origin. The last is never a plane."""
    def spot(reach: float, height: float) -> str:
        return triple(round(dice.uniform(-reach, reach), 1), round(height, 1), round(dice.uniform(-reach, reach), 1))

    side = dice.choice([-1, 1])
    yaw = dice.choice([0, dice.uniform(-0.8, 0.8)])
    pitch = dice.choice([0, dice.uniform(0.1, 0.7)])
    fov = dice.choice([40, 50, 60, 70, 70, 80, 90])
    away = dice.uniform(8, 11) / math.tan(math.radians(fov / 2))
    back = [math.sin(yaw) * math.cos(pitch), math.sin(pitch), side * math.cos(yaw) * math.cos(pitch)]
    lines = [f"A {dice.choice([0.1, 0.2, 0.2, 0.3])} {dice.choice(LIGHT_COLORS[:5])}",
             f"C {triple(*(round(away * part, 1) for part in back))} {triple(*(-part for part in back))} {fov}"]
    for _ in range(dice.choice([1, 1, 2])):
        place = triple(dice.randint(-12, 12), dice.randint(4, 14), side * dice.randint(2, 14))
        lines.append(f"L {place} {dice.choice([0.5, 0.6, 0.7, 0.9])} {dice.choice(LIGHT_COLORS)}")
    floor, wall, ceiling = dice.sample(GROUNDS, 3)
    planes = [f"pl 0,-3,0 0,1,0 {floor}", f"pl 0,0,{-12 * side} 0,0,{dice.choice([-1, 1])} {wall}",
              f"pl 0,30,0 0,-1,0 {ceiling}"]
    lines += planes[:dice.choice([0, 1, 1, 1, 2, 2, 3])]
    colors = dice.sample(COLORS, 7)
    lines.append(f"sp {spot(5, dice.uniform(-2.5, 2))} {dice.choice([0.6, 0.8, 1])} {colors.pop()}")
    for _ in range(dice.randint(1, 5)):
        size = round(dice.uniform(1.5, 4.5), 1)
        if dice.random() < 0.6:
            shine = f" specular=0.6 shininess={dice.choice([20, 50])}" if dice.random() < 0.2 else ""
            lines.append(f"sp {spot(5, dice.choice([size / 2 - 3, dice.uniform(-1, 2)]))} {size} {colors.pop()}{shine}")
        else:
            axis = dice.choice(["0,1,0", "0,1,0", "1,0,0", "0,0.6,0.8", "0.707,0.707,0"])
            lines.append(f"cy {spot(5, dice.uniform(-1, 1))} {axis} {size / 2} {dice.randint(2, 5)} {colors.pop()}")
    return "\n".join(lines) + "\n"

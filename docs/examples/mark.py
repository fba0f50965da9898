"""mark.py SCENE FOLDER: judges each student's picture in the folder, and prints a table for a spreadsheet."""
import csv
import sys
from pathlib import Path

import raydial

scene = raydial.load(sys.argv[1])
table = csv.writer(sys.stdout)
table.writerow(["student", "match", "matching pixels", "verdict"])
for picture in sorted(Path(sys.argv[2]).iterdir()):
    try:
        result = raydial.compare(scene, picture)
        table.writerow([picture.stem, result["match"], f"{result['matching_pixels']:.0%}", result["verdict"]])
    except raydial.Error as error:
        table.writerow([picture.stem, False, "", error.message])

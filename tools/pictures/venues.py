"""The four venues from the house camera, in Solid view's colours."""

from _sets import SETS, dressed_stage
from _sheets import IMAGES, save_sheet, shoot

shots = []
for kind in SETS:
    dressed_stage(kind)
    shots.append(shoot(880, 495))
save_sheet(IMAGES / "venues.jpg", shots, 2)

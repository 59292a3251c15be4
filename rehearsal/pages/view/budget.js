// How finely to draw, so that a slow phone keeps its pictures coming.

// At most so many of the screen's pixels to one of the page's; and how many actors may be drawn in full, with faces.
const GRADES = [
  { sharpness: 2, shadows: true, fine: 16 },
  { sharpness: 1.4, shadows: true, fine: 10 },
  { sharpness: 1.4, shadows: false, fine: 6 },
  { sharpness: 1, shadows: false, fine: 3 },
  { sharpness: 0.65, shadows: false, fine: 1 },
];
const [SLOW, QUICK] = [1 / 24, 1 / 50]; // seconds a picture
const FEWEST_PICTURES = 5;

export class Budget {
  constructor(grade = 0) {
    this.grade = this.best = grade;
    this.patience = 4; // seconds of ease before a finer grade is tried; each failure doubles it
    this.gaps = [];
    this.eased = 0;
  }

  get now() {
    return GRADES[this.grade];
  }

  /** By the median of a second's pictures, which one stall does not move. */
  spend(seconds) {
    this.gaps.push(seconds);
    const span = this.gaps.reduce((sum, gap) => sum + gap);
    if (span < 1 || this.gaps.length < FEWEST_PICTURES) return;
    const usual = this.gaps.sort((a, b) => a - b)[this.gaps.length >> 1];
    this.gaps = [];
    this.eased = usual < QUICK ? this.eased + span : 0;
    if (usual > SLOW && this.grade < GRADES.length - 1) [this.grade, this.patience] = [this.grade + 1, this.patience * 2];
    else if (this.eased > this.patience && this.grade > this.best) [this.grade, this.eased] = [this.grade - 1, 0];
  }
}

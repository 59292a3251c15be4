// Which moment to show. It trails the stream by enough to ride out the worst recent stall, never passes what has
// arrived, and changes pace only gently: a guess at the future could put someone through a chair.

const SLOWEST = 0.6;
const FASTEST = 1.25;
const LONGEST_STALL = 1.5; // seconds; a longer one is a broken line, which no buffer should wait for
const FORGETTING = 0.01; // seconds of buffer given up each second
const DRIFT = 0.001; // the two clocks may differ by this share
const LOST = 4; // seconds behind, at which it cuts to the present
const BRAKING = 0.06; // seconds in which it would use up what is left
const SETTLING = 1; // seconds

export class Playhead {
  /** It stays at least `least` seconds behind the newest frame. */
  constructor(least) {
    this.least = least;
    this.newest = this.position = this.quickest = null;
    this.stall = 0;
  }

  /** A frame of the server's `moment` has come at our `now`. Both are seconds. */
  arrived(moment, now) {
    const passed = moment - (this.newest ?? moment);
    const transit = now - moment;
    this.quickest = Math.min((this.quickest ?? transit) + DRIFT * passed, transit);
    // A server that has slept, or a line that has become slower, is late for good.
    const late = transit - this.quickest;
    this.quickest += Math.max(late - LONGEST_STALL, 0);
    this.stall = Math.max(this.stall - FORGETTING * passed, Math.min(late, LONGEST_STALL));
    this.newest = moment;
  }

  at(now) {
    const wanted = Math.min(now - this.quickest - this.stall - this.least, this.newest);
    const passed = Math.max(now - (this.now ?? now), 0);
    this.now = now;
    if (this.position === null || wanted - this.position > LOST || passed > 1) this.position = wanted;
    else {
      const pace = Math.min(Math.max(1 + (wanted - this.position - passed) / SETTLING, SLOWEST), FASTEST);
      const left = this.newest - this.position;
      this.position += Math.min(pace * passed, left * Math.min(passed / BRAKING, 1));
    }
    return this.position;
  }
}

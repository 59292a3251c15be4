"""Speed and direction from two hip angles and a compass, using only the past.

Fujita and Shimoji take the hips' difference q to be A cos(wt). Speed in leg lengths is then A w / pi, and
(A w)^2 = (dq/dt)^2 + (w q)^2 at every instant. Real legs are not that regular, so it is used in two parts:

- The level is the hips' travel over exactly one step. That is A w again, but free of ripple for any shape of step.
- That mean lags by half a step. So when the instant A w is smaller than at the same point of the last two steps,
  the level is scaled down by as much.

Samples are put on a fixed grid first, so that nothing depends on their rate. Angles are in degrees.
"""

import math

from .samples import Sample

# The one constant fitted to real walks. A stiff leg would give 1/2, but a thigh swings further than the whole leg.
REACH = 0.418

TICKS = 100  # a second
SMOOTHING = 0.02  # seconds
FASTEST_HIP = 800  # a second
GAP = 0.5  # seconds without a sample, after which the past is forgotten

USUAL_STEP, QUICKEST_STEP, SLOWEST_STEP = 55, 22, 130  # ticks
GLANCE = 10  # ticks over which a step's start is seen
LEAST_MOVE = 3.0  # within a glance: quicker than any sway
LEAST_LIFT, FULL_LIFT = 3.0, 13.0  # between these, a shuffle becomes a step
QUIET = 8.0  # a second in which no thigh moves this far shows the sensors' noise
QUICK_REST, SLOW_REST = 32, 42  # ticks of stillness that end a walk; slow marchers pause longer between steps
TURN_SPAN = 50  # ticks
WOBBLE = 10.0  # the pelvis turns about this far in a step that goes straight
TURNING_LIFT = 20.0  # a lower step serves only to turn, if the body turns


class _Trace(list[float]):
    """The last few seconds of one quantity, a value for each tick."""

    LENGTH = 4 * SLOWEST_STEP

    def __init__(self, value: float = 0.0) -> None:
        super().__init__([value] * self.LENGTH)

    def add(self, value: float) -> None:
        self.append(value)
        if len(self) > 2 * self.LENGTH:
            del self[: self.LENGTH]

    def change(self, ticks: int) -> float:
        return self[-1] - self[-1 - ticks]

    def extent(self, ticks: int) -> float:
        recent = self[-1 - ticks :]
        return max(recent) - min(recent)


class _Hip:
    def __init__(self, angle: float) -> None:
        self.angle = _Trace(angle)
        self.travel = _Trace()
        self._held = angle

    def follow(self, measured: float, noise: float) -> None:
        angle = self.angle[-1] + (measured - self.angle[-1]) * (1 - math.exp(-1 / (TICKS * SMOOTHING)))
        held = min(max(self._held, angle - noise), angle + noise)  # smaller reversals are no travel
        self.angle.add(angle)
        self.travel.add(self.travel[-1] + abs(held - self._held))
        self._held = held


class _Crests:
    """Times the highs and lows of the hips' difference: there is one in each step, from two thighs or from one."""

    def __init__(self, spread: _Trace) -> None:
        self._spread = spread
        self._sign = 0.0  # of the crest awaited; at first, of neither
        self._extreme = self._trough = spread[-1]
        self._since: float = math.inf

    def follow(self) -> float:
        """One tick. Once a crest is over, the ticks since the one before it; at other times, infinity."""
        spread = self._spread
        self._since += 1
        if self._sign * (spread[-1] - self._extreme) > 0:
            self._extreme = spread[-1]
        # A shallower dip is the jolt of a heel.
        depth = max(QUIET, abs(self._extreme - self._trough) / 4)
        if abs(spread[-1] - self._extreme) < depth:
            return math.inf
        # A crest is often flat, so its time is its middle. One that is very wide was a pause.
        widths = (ago for ago in range(2, 2 * SLOWEST_STEP) if self._sign * (self._extreme - spread[-1 - ago]) >= depth)
        middle = next(widths, math.inf) / 2
        step, self._since = self._since - middle, middle
        self._sign = math.copysign(1, spread[-1] - self._extreme)
        self._trough, self._extreme = self._extreme, spread[-1]
        return step if math.isfinite(step) else math.inf


def _follows(last: Sample, sample: Sample) -> bool:
    """False after a gap, or a leap that no leg can make, as from a loose wire."""
    elapsed = sample.time - last.time
    leap = max(abs(sample.left - last.left), abs(sample.right - last.right))
    return 0 <= elapsed <= GAP and leap <= 15 + FASTEST_HIP * elapsed


class Pace:
    """Takes samples in time order. `speed` is in leg lengths a second, and `heading` is the compass, steadied.

    With one hip dead, as for a phone, the other counts twice. That is noticed after two steps if not declared.
    """

    def __init__(self, one_thigh: bool = False) -> None:
        self.speed = 0.0
        self.heading = 0.0
        self.one_thigh = one_thigh
        self._step = USUAL_STEP
        self._unrest = 0.0  # the variance of a departure while standing
        self._rested = 0  # how many departures that rests on
        self._last: Sample | None = None

    @property
    def step_rate(self) -> float:
        """Steps a minute."""
        return 60 * TICKS / self._step if self.speed else 0.0

    def feed(self, sample: Sample) -> None:
        last = self._last
        if last is None or not _follows(last, sample):
            self._restart(sample)
            return
        sample = sample._replace(heading=last.heading + math.remainder(sample.heading - last.heading, 360))
        due = int((sample.time - self._start) * TICKS + 1e-6)
        while self._ticks < due:
            self._ticks += 1
            share = min((self._start + self._ticks / TICKS - last.time) / max(sample.time - last.time, 1e-9), 1.0)
            self._tick(*(old + (new - old) * share for old, new in zip(last[1:], sample[1:])))
        self._last = sample
        self.speed = self._speed() if self._walking else 0.0
        self.heading = sum(self._compass[-TURN_SPAN:]) / TURN_SPAN % 360

    def _restart(self, sample: Sample) -> None:
        self.speed, self.heading = 0.0, sample.heading % 360
        self._last, self._start, self._ticks = sample, sample.time, 0
        self._hips = (_Hip(sample.left), _Hip(sample.right))
        self._spread, self._compass = _Trace(sample.left - sample.right), _Trace(sample.heading)
        self._walking = False
        self._began = self._ended = -_Trace.LENGTH
        self._crests = _Crests(self._spread)
        self._timed = (-_Trace.LENGTH, 0.0)  # the tick at which a step was last timed, and its length

    @property
    def _cycle(self) -> int:
        """Ticks after which the signal repeats, but for its sign."""
        return self._step * (2 if self.one_thigh else 1)

    def _tick(self, left: float, right: float, heading: float) -> None:
        for hip, angle in zip(self._hips, (left, right)):
            hip.follow(angle, math.sqrt(self._unrest))
        self._spread.add(self._hips[0].angle[-1] - self._hips[1].angle[-1])
        self._compass.add(heading)
        if QUICKEST_STEP <= (step := self._crests.follow()) <= SLOWEST_STEP:
            self._time_step(step)
        if self.one_thigh and min(hip.angle.extent(self._cycle) for hip in self._hips) > FULL_LIFT:
            self.one_thigh = False
        self._start_or_stop()

    def _time_step(self, step: float) -> None:
        # Two steps in a row even out a limp.
        then, earlier = self._timed
        self._step = round((step + earlier) / 2 if self._ticks - then < 2 * step else step)
        self._timed = (self._ticks, step)
        lesser, greater = sorted(hip.angle.extent(round(3 * step)) for hip in self._hips)
        self.one_thigh |= lesser < min(QUIET, greater / 3)

    def _start_or_stop(self) -> None:
        # Until the noise is known, allow for a degree of it.
        threshold = max(LEAST_MOVE, 5 * math.sqrt(self._unrest + 1.5 / (1 + self._rested)))
        if self._walking:
            # A lone thigh also rests while the other leg takes its step.
            step = self._step
            rest = step * 4 // 3 + 2 * GLANCE if self.one_thigh else min(max(step // 2, QUICK_REST), SLOW_REST)
            if self._spread.extent(rest) < threshold:
                self._walking, self._ended = False, self._ticks
        elif abs(self._spread.change(GLANCE)) > LEAST_MOVE and abs(self._departure(0)) > threshold:
            self._walking = True
            if self._ticks - self._ended > self._cycle:
                self._began = max(self._ticks - GLANCE, 0)
        # Noise is learnt in hindsight, from times with no step near, or a slow step would pass for it.
        if self._ticks % 5 == 0 and self._ticks > TICKS // 2 and self._lift(TICKS) < QUIET:
            self._rested = min(self._rested + 1, 80)
            self._unrest += (self._departure(3 * GLANCE) ** 2 - self._unrest) / self._rested

    def _departure(self, ago: int) -> float:
        """How far the legs have left the stance that they had until a glance before."""
        stance = self._spread[-ago - 3 * GLANCE : -ago - GLANCE]
        return self._spread[-1 - ago] - sum(stance) / len(stance)

    def _lift(self, ticks: int) -> float:
        """How far a thigh has moved. Both moving together, in a bow or a sway, is no lift."""
        return min(max(hip.angle.extent(ticks) for hip in self._hips), self._spread.extent(ticks))

    def _speed(self) -> float:
        cycle, walked = self._cycle, self._ticks - self._began
        travel = sum(hip.travel.change(min(cycle, walked)) for hip in self._hips)
        if self.one_thigh:
            rate = 2 * travel / min(cycle, walked + self._step)
        else:
            rate = travel / min(cycle, max(walked, 2 * GLANCE))
        turned = max(abs(self._compass.change(TURN_SPAN)) - WOBBLE, 0.0)
        lift = self._lift(2 * self._step) - min(turned, TURNING_LIFT)
        stepping = min(max((lift - LEAST_LIFT) / (FULL_LIFT - LEAST_LIFT), 0.0), 1.0)
        return REACH * math.radians(rate * TICKS) * self._fading(walked) * stepping

    def _fading(self, walked: int) -> float:
        """The paper's A w over the last half step, as a share of what it was one and two steps before."""
        step, span = self._step, self._step // 2
        earlier = [ago for ago in (step, 2 * step) if ago + span < walked]
        if self.one_thigh or not earlier:
            return 1.0
        spread = self._spread
        stride = spread[-min(walked, 2 * step + span) :]
        centre, frequency = (max(stride) + min(stride)) / 2, math.pi / step  # sensors drift, so zero is no centre

        def vigour(ago: int) -> float:
            ticks = range(-1 - ago, -1 - ago - span, -2)
            return sum(
                ((spread[at] - spread[at - 4]) / 4) ** 2 + (frequency * (spread[at] - centre)) ** 2 for at in ticks
            )

        return math.sqrt(min(vigour(0) / (min(map(vigour, earlier)) + 1e-9), 1.0))

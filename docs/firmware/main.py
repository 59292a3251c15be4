"""A walking device for Virtual Theater, in MicroPython. Copy this file to a Raspberry Pi Pico as main.py.

It prints `milliseconds,left_hip,right_hip,heading` 50 times a second. The hips are raw counts, which Calibrate maps.
"""

import time

from machine import ADC, I2C, Pin

PERIOD_MS = 20
READINGS = 16  # averaged for each sample, since the Pico's converter is noisy

COMPASS = 0x28  # a BNO055; 0x29 on boards whose ADR pin is high
MODE_REGISTER, FUSED_MODE = 0x3D, 0x0C
HEADING_REGISTER = 0x1A  # sixteenths of a degree, low byte first

left_hip, right_hip = ADC(26), ADC(27)
bus = I2C(0, sda=Pin(4), scl=Pin(5), freq=100_000)


def bend(sensor):
    return sum(sensor.read_u16() for _ in range(READINGS)) // READINGS


def read_heading(last):
    """A compass that is still starting, or has a loose wire, leaves the heading as it was."""
    try:
        if bus.readfrom_mem(COMPASS, MODE_REGISTER, 1)[0] & 0x0F != FUSED_MODE:
            bus.writeto_mem(COMPASS, MODE_REGISTER, bytes([FUSED_MODE]))
            return last
        low, high = bus.readfrom_mem(COMPASS, HEADING_REGISTER, 2)
    except OSError:
        return last
    heading = (high << 8 | low) / 16
    return heading if heading <= 360 else last


def main():
    heading = 0.0
    while True:
        started = time.ticks_ms()
        heading = read_heading(heading)
        print(f"{started},{bend(left_hip)},{bend(right_hip)},{heading:.1f}")
        time.sleep_ms(max(PERIOD_MS - time.ticks_diff(time.ticks_ms(), started), 0))


main()

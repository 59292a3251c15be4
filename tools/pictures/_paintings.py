"""Pictures for a program to show."""

import io

from PIL import Image, ImageDraw, ImageFont


def _file(image: Image.Image, kind: str) -> bytes:
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def harbour() -> bytes:
    image = Image.new("RGB", (1280, 480))
    pen = ImageDraw.Draw(image)
    for y in range(480):
        pen.line((0, y, 1280, y), (40 + y * 2 // 3, 50 + y // 3, 120 - y // 12) if y < 320 else (20, 190 - y // 3, 110))
    pen.pieslice((560, 240, 720, 400), 180, 360, "#ffe9a8")
    for x in (180, 420, 980):
        pen.polygon([(x, 330), (x + 70, 330), (x + 70, 200)], "#fff6e8")
        pen.polygon([(x - 10, 336), (x + 110, 336), (x + 90, 356), (x + 10, 356)], "#2a1c1c")
    return _file(image, "JPEG")


def news() -> bytes:
    image = Image.new("RGB", (480, 360), "#12306b")
    pen = ImageDraw.Draw(image)
    pen.ellipse((150, 30, 330, 210), "#3f8fd8", "white", 6)
    pen.rectangle((0, 240, 480, 330), "#c4202b")
    pen.text((240, 285), "NEWS", "white", ImageFont.load_default(76), "mm")
    return _file(image, "PNG")


def clown() -> bytes:
    image = Image.new("RGB", (300, 400), "#f4f0ea")
    pen = ImageDraw.Draw(image)
    for x in (90, 210):
        pen.polygon([(x, 95), (x + 36, 168), (x, 245), (x - 36, 168)], "#2d6fd0")
        pen.ellipse((x - 26, 154, x + 26, 182), "white", "black", 4)
        pen.ellipse((x - 11, 157, x + 11, 179), "#1c1410")
    pen.chord((80, 235, 220, 345), 0, 180, "#cf2030")
    pen.arc((100, 270, 200, 315), 15, 165, "#400808", 5)
    pen.ellipse((120, 212, 180, 268), "#e02020")
    return _file(image, "PNG")

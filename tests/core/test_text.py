import pytest
from virtual_theater.storyboards.text import read_text

pytestmark = pytest.mark.once

TABLE = "time_s,left_hip_deg,right_hip_deg,heading_deg\n" + "".join(
    f"{n / 60:.4f},{n % 37 - 9.25:.2f},{11.5 - n % 29:.2f},{n * 0.3:.1f}\n" for n in range(120)
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE.replace("-", "\u2212"), "utf-8"),
        (TABLE, "utf-16"),
        (TABLE, "utf-8-sig"),
        ("PÈRE UBU\nVoilà, c'est déjà la fête.\n", "cp1252"),
        ("HÉLÈNE\nOù êtes-vous allé? À la forêt, très tôt.\n", "mac-roman"),
        ("HELENA\nProč jste přišel? Já už nemůžu čekat.\n", "cp1250"),
        ("WACŁAW\nByłem w ogrodzie, szukałem książki.\n", "cp1250"),
        ("AYŞE\nGünaydın, nasılsınız? Çok değişmiş.\n", "cp1254"),  # noqa: RUF001
        ("ANN\nHello there.\n\n" * 20_000 + "RENÉE\nA café, please.\n", "cp1252"),
    ],
    ids=["minus signs", "wide", "marked", "french", "old mac", "czech", "polish", "turkish", "a late accent"],
)
def test_text_reads_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file", 1) == text

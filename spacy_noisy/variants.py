"""Variants: the shipped configs, and users' own."""

from pathlib import Path
from typing import Any

from thinc.api import Config

CONFIGS = Path(__file__).with_name("configs")
BASE, DEFAULT_VARIANT = "base", "en"


def variant_names() -> list[str]:
    return sorted(path.stem for path in CONFIGS.glob("*.cfg") if path.stem != BASE)


def unknown_variant(variant: str | Path) -> ValueError:
    return ValueError(
        f"Unknown variant {str(variant)!r}. Choose from: {', '.join(variant_names())}; "
        "or give the path of a .cfg file or a saved pipeline, like ./my-pipeline"
    )


def merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Sections merge key by key; any other value in `over` wins."""
    both = {key: value for key, value in over.items() if isinstance(value, dict) and isinstance(under.get(key), dict)}
    return {**under, **over, **{key: merge(under[key], value) for key, value in both.items()}}


def _read(variant: str | Path, within: tuple[Path, ...] = ()) -> dict[str, Any]:
    if variant in variant_names() or (within and variant == BASE):
        path = CONFIGS / f"{variant}.cfg"
    else:
        path = (within[-1].parent / variant if within else Path(variant)).resolve()
        if within and path.is_dir():
            raise ValueError(
                f"{within[-1]} extends the saved pipeline {path}, whose models it would lose. "
                "Load that folder with settings, or name it as `base` under [train]."
            )
        path = path / "config.cfg" if path.is_dir() else path
    if not path.is_file():
        raise unknown_variant(variant)
    if path in within:
        raise ValueError(f"The config {path} extends itself.")
    own = dict(Config().from_str(path.read_text("utf-8-sig"), interpolate=False))
    config: dict[str, Any] = {}
    for parent in own.pop("variant", {}).get("extends", []):
        config = merge(config, _read(parent, (*within, path)))
    return merge(config, own)


def load_config(variant: str | Path) -> Config:
    """The whole config of a variant, with those that it extends merged in."""
    config = _read(variant)
    if not {"nlp", "components"} <= config.keys():
        raise ValueError(f"The config {variant} needs [nlp] and [components], or a [variant] that extends another.")
    return Config(config, is_interpolated=False)

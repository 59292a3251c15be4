"""What a production holds, as plain values, to compare with what an earlier release saw in the same file."""

import bpy


def _plain(value):
    if isinstance(value, bpy.types.ID):
        return value.name
    if isinstance(value, bpy.types.PropertyGroup):
        return {name: _plain(getattr(value, name)) for name in _names(value) if value.is_property_set(name)}
    if isinstance(value, set):
        return sorted(value)
    if isinstance(value, float):
        return round(value, 4)
    return value if value is None or isinstance(value, str | int) else [_plain(item) for item in value]


def _names(holder):
    return [one.identifier for one in holder.bl_rna.properties if one.identifier != "rna_type"]


def _flat(value, path):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(item, f"{path}/{key}")
    else:
        yield path, value


def stored_settings():
    """Every setting of ours that is set in the open file, by its path."""
    holders = (*bpy.data.scenes, *bpy.data.objects, *bpy.data.actions, *bpy.data.lights)
    return {
        path: value
        for holder in holders
        for name in _names(holder)
        if name.startswith("theater")
        for path, value in _flat(_plain(getattr(holder, name)), f"{holder.id_type} {holder.name}/{name}")
    }

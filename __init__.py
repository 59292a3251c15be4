"""Virtual Theater. This folder is both the Blender extension and the pip package."""


def register() -> None:
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()

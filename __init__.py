"""Virtual Theater. This folder is both the Blender extension and the pip package."""


def register() -> None:
    import gc

    from .addon import wheels

    wheels.put_first()
    # Loading makes many objects and no garbage, and looking for some would take a fifth of the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        from . import registration

        registration.register()
    finally:
        if collecting:
            gc.enable()


def unregister() -> None:
    from . import registration

    registration.unregister()

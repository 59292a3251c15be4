"""The Stage panel in a real window: it draws, its fades take time, and its work can be undone."""

from window import blender_window


def test_building_fading_and_undoing():
    with blender_window(700, 1000) as window:
        window.show_theater_tab()
        window.open_panels("stage")
        window.run("""
            stage = lambda: bpy.context.scene.theater_stage
            stage().rows = 1
            bpy.ops.ed.undo_push()
            bpy.ops.theater.build_stage('INVOKE_DEFAULT', True)
            bpy.ops.theater.add_piece('INVOKE_DEFAULT', True, model='door')
        """)
        window.redraw()
        started = window.run("""
            stage().seconds = 0.4
            bpy.ops.theater.go_to_look('INVOKE_DEFAULT', True, name='Blackout')
            bpy.ops.theater.move_curtain('INVOKE_DEFAULT', True, open=False)
            (bpy.data.lights['Front'].theater_level, stage().controls.curtain)
        """)
        assert [round(value) for value in started] == [85, 100]
        window.until("bpy.data.lights['Front'].energy == 0 == stage().controls.curtain")
        window.until("not bpy.context.window.modal_operators")
        window.run("bpy.ops.ed.undo(); bpy.ops.ed.undo()")
        assert window.run("[round(bpy.data.lights['Front'].theater_level), 'Door' in bpy.data.objects]") == [85, True]
        window.run("bpy.ops.ed.undo()")
        assert window.run("['Door' in bpy.data.objects, 'Floor' in bpy.data.objects]") == [False, True]
        assert window.run("bpy.data.objects['Back Wall'].ray_cast((0, -1, 1.5), (0, 1, 0))[0]")
        window.run("bpy.ops.ed.undo()")
        assert window.run("[obj.name for obj in bpy.context.visible_objects]") == ["Cube", "Light", "Camera"]

import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from virtual_theater.animations import ik, quat, skeleton
from virtual_theater.animations.body import straighten
from virtual_theater.animations.reference import REFERENCE

vectors = arrays(float, 3, elements=st.floats(-3, 3, width=32))
directions = vectors.filter(lambda v: np.linalg.norm(v) > 0.1)
rotations = vectors.map(quat.from_vector)


def same(a, b):
    return np.allclose(np.abs(quat.dot(a, b)), 1)


@given(rotations, rotations, vectors)
def test_products_matrices_and_vectors_agree(a, b, v):
    assert np.allclose(quat.rotate(quat.multiply(a, b), v), quat.to_matrix(a) @ quat.to_matrix(b) @ v)
    assert same(quat.from_matrix(quat.to_matrix(a)), a)
    assert same(quat.from_vector(quat.to_vector(a)), a)
    assert same(quat.multiply(a, quat.inverse(a)), quat.IDENTITY)


@given(directions, directions)
def test_between_points_one_along_the_other(start, end):
    for goal in (end, -start):
        turned = quat.rotate(quat.between(start, goal), quat.normalized(start))
        assert np.allclose(turned, quat.normalized(goal), atol=1e-4)


@given(directions, directions, st.floats(0.15, 0.69))
def test_a_limb_reaches_its_goal_and_bends_toward_its_pole(direction, pole, distance):
    assume(np.linalg.norm(np.cross(quat.normalized(direction), quat.normalized(pole))) > 0.1)
    upper, lower, reach = -0.4 * quat.Z, -0.3 * quat.Z, quat.normalized(direction) * distance
    first, second = ik.two_bone(upper, lower, -quat.Y, reach, pole)
    knee = quat.rotate(first, upper)
    assert np.allclose(knee + quat.rotate(second, lower), reach, atol=1e-4)
    assert np.dot(np.cross(reach, knee), np.cross(reach, pole)) > 0


@given(st.integers(0, 1000))
def test_world_and_local_rotations_are_inverse(seed):
    local = quat.from_vector(np.random.default_rng(seed).normal(size=(2, 52, 3)))
    assert same(skeleton.local_rotations(skeleton.world_rotations(local)), local)


def test_an_a_pose_straightens_into_the_t_pose():
    local = quat.identity(52)
    local[skeleton.both("Arm")] = quat.about(quat.Y, [0.8, -0.8])
    local[skeleton.both("ForeArm")] = quat.about(quat.Z, [-0.7, 0.7])
    world = skeleton.world_rotations(local)
    joints = skeleton.joint_positions(world, REFERENCE.joints[0], REFERENCE.joints)
    body, _ = straighten(joints, joints + quat.rotate(world, REFERENCE.tips - REFERENCE.joints))
    assert np.abs(body.joints - REFERENCE.joints).max() < 0.003

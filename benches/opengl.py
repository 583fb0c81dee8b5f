#!/usr/bin/env python3
"""Times Shadertoy shaders through plain OpenGL and through Obelia on the same adapter.

Needs an EGL driver and `pip install moderngl pillow`.
"""
import argparse
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import moderngl
from PIL import Image

WARM_UP_FRAMES = 12
PICTURE_SIZE = (256, 256)
VERTEX = """#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"""
FRAGMENT = """#version 330
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform float iTime, iTimeDelta; uniform int iFrame;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 shown;
%s
void main() { vec4 color = vec4(0); mainImage(color, gl_FragCoord.xy); shown = vec4(color.rgb, 1); }"""


def opengl_ms(gl: moderngl.Context, program: moderngl.Program, size: tuple[int, int], frames: int) -> float:
    triangle = gl.vertex_array(program, [])
    if (sizes := program.get("iChannelResolution", None)) is not None:
        sizes.value = [(*PICTURE_SIZE, 1)] * sizes.array_length if sizes.array_length > 1 else (*PICTURE_SIZE, 1)

    def draw(frame: int) -> None:
        for name, value in {"iResolution": (*size, 1), "iTime": frame / 60, "iFrame": frame}.items():
            if program.get(name, None) is not None:
                program[name] = value
        triangle.render(vertices=3)
        # Or a driver may drop a draw that the next one covers.
        gl.memory_barrier()

    for frame in range(WARM_UP_FRAMES):
        draw(frame)
    gl.finish()
    started = time.perf_counter()
    for frame in range(WARM_UP_FRAMES, WARM_UP_FRAMES + frames):
        draw(frame)
    gl.finish()
    return (time.perf_counter() - started) * 1e3 / frames


def obelia_ms(args: argparse.Namespace, shader: Path, settings: list[str]) -> float:
    command = [args.obelia, "bench", shader, "--size", args.size, "--frames", str(args.frames), "--stage", args.stage, "--json"]
    return json.loads(subprocess.run(command + settings, capture_output=True, check=True).stdout)["frame_ms"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--obelia", default="target/release/obelia")
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--stage", default="fragment")
    parser.add_argument("shaders", nargs="+", type=Path)
    args = parser.parse_args()
    size = tuple(map(int, args.size.split("x")))
    gl = moderngl.create_context(standalone=True, backend="egl")
    target = gl.simple_framebuffer(size)
    target.use()
    # Every channel reads the same noise in both programs.
    noise = random.Random(0).randbytes(PICTURE_SIZE[0] * PICTURE_SIZE[1] * 3)
    picture = Image.frombytes("RGB", PICTURE_SIZE, noise)
    file = tempfile.NamedTemporaryFile(suffix=".png")
    picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).save(file.name)
    gl.texture(PICTURE_SIZE, 4, picture.convert("RGBA").tobytes()).use()
    print(f"{gl.info['GL_RENDERER']}, {args.size}; ms a frame in OpenGL and in Obelia, the best of {args.rounds} rounds")
    ratios = []
    for shader in args.shaders:
        try:
            program = gl.program(VERTEX, FRAGMENT % shader.read_text(errors="replace"))
        except moderngl.Error:
            print(f"{shader.stem:36} left out: OpenGL refuses it")
            continue
        channels = [name for name in program if re.fullmatch(r"iChannel\d", name)]
        settings = [f"--set=shader.{channel}={file.name}" for channel in channels]
        rounds = [(opengl_ms(gl, program, size, args.frames), obelia_ms(args, shader, settings)) for _ in range(args.rounds)]
        plain, ours = map(min, zip(*rounds))
        ratios.append(ours / plain)
        print(f"{shader.stem:36} {plain:9.3f} {ours:9.3f} {ratios[-1]:6.2f}x", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x, worst {max(ratios):.2f}x")


if __name__ == "__main__":
    main()

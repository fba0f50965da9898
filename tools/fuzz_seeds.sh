#!/usr/bin/env bash
# fuzz_seeds.sh READER FOLDER: gives a fuzzer its first inputs, made from Raydial's own examples.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
exports=$root/tests/io/exports
cd "$2"
case $1 in
  toml) cp "$root"/assets/welcome.toml "$root"/assets/examples/*.toml . ;;
  rt)
    printf 'sp 0 0 0 1 9 9 9 tx a.xpm M refl=.5,ior=2\npl 0,0,0, 0,1,0, 9,9,9 cd:1,2,3:4,5,6:2 0.5\n' >bonus.rt
    for example in "$root"/assets/examples/*.toml; do
      name=$(basename "$example" .toml).rt
      [[ -f $name ]] || "$root/build/release/raydial" convert "$example" -o "$name" 2>/dev/null
    done
    ;;
  ply)
    columns='element vertex 3\nproperty uchar x\nproperty uchar y\nproperty uchar red\nproperty uchar s\nelement face 1\nproperty list uchar uchar vertex_indices\nproperty list uchar uchar texcoord\nend_header\n'
    printf '%b' "ply\nformat ascii 1.0\n${columns}0 0 1 1\n1 0 2 2\n0 1 3 3\n3 0 1 2 6 0 0 1 0 0 1\n" >text
    printf '%b' "ply\nformat binary_big_endian 1.0\n${columns}\00\00\01\01\01\00\02\02\00\01\03\03\04\00\01\02\01\00" >binary
    ;;
  obj)
    printf 'mtllib a.mtl\nv 0 0 0 1 1 1\nv 1 0 0 1 0 0\nv 1 1 0 0 1 0\nv 0 1 1 0 0 1\nvt 0 1\nvn 0 0 1\ns 1\nusemtl a\nf 1/1/1 2/1/1 3//1 -1\nf 1 2 4\n' >quad
    # The input is its own material file.
    { printf 'mtllib input.obj\nnewmtl a\nKd 1 0 0\nNs 9\nd 0.5\nillum 4\nNi 1.5\nmap_Kd -s 2 2 a.png\nbump -bm 2 b.png\n' && cat quad; } >materials
    ;;
  gltf) cp "$root"/tests/fuzz/seed.gltf "$exports"/gltf/*.gltf "$exports"/packed/*.glb . ;;
  pbrt | xml | xyz | pts) cp "$root/tests/fuzz/seed.$1" . ;;
  stl) cp "$exports"/stl/*.stl . ;;
  3mf) cp "$root"/tests/fuzz/seed.model . ;;
  zip)
    "$root/build/release/raydial" convert "$exports/obj/mask.obj" -o packed.zip 2>/dev/null
    cmake -E tar cf nested.zip --format=zip packed.zip
    # What does not begin as an archive is the names of one, so that no checksum stands in the way.
    printf 'in/a.obj=mtllib A.mtl|usemtl m|v 0 0 0|v 1 0 0|v 0 1 0|f 1 2 3\nin\\a.mtl=newmtl m|map_Kd ../b c.tga\ntextures/b_c.png=P3 1 1 9 1 2 3\n' >listed
    { cat listed && printf 'scene.toml=version = 1|objects = [{ shape = "model", file = "in/a.obj" }]\n'; } >scene
    ;;
  serialized) printf '\2\20\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0%060d\0\0\0\0\1\0\0\0\2\0\0\0' 123456789 >triangle ;;
  picture)
    cp "$exports"/gltf/*.{png,webp} "$exports"/tga/*.tga "$exports"/tiff/*.tif .
    for type in jpg bmp exr ppm; do
      "$root/build/release/raydial" render "$root/assets/welcome.toml" -o "small.$type" --size 8x6 --samples 1 >/dev/null 2>&1
    done
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n@@@\200@ @\201' >two.hdr
    printf 'Pf\n2 1\n-1\n@@@@???@' >two.pfm
    printf '/* XPM */ { "2 1 2 1", "a c #102030", "b m white c gray50", "ab" };' >two.xpm
    ;;
  ppm) printf '\n# two pixels\n2 1\n255\n255 0 0  0 128 255\n' >plain ;;
  setting) printf 'camera.look_at=1,2,3\nlights.0.position=1,2,3\nobjects.sphere-1.rotation.quaternion=0,0,1,1\nrender.size=8x8\n1-9x2,11' >settings ;;
esac

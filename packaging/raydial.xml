<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-minirt">
    <comment>miniRT scene</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rt" weight="60"/>
  </mime-type>
  <!-- Other TOML files stay what they are: only one with a list of objects is a scene. -->
  <mime-type type="application/x-raydial+toml">
    <comment>Raydial scene</comment>
    <sub-class-of type="application/toml"/>
    <glob pattern="*.toml"/>
    <magic priority="60">
      <match type="string" offset="0:1024" value="version = ">
        <match type="string" offset="0:8192" value="[[objects]]"/>
      </match>
    </magic>
  </mime-type>
  <!-- The rest are written from the table of formats. -->
  <mime-type type="application/x-pbrt">
    <comment>pbrt scene</comment>
    <glob pattern="*.pbrt"/>
  </mime-type>
  <mime-type type="model/gltf+json">
    <comment>glTF model</comment>
    <glob pattern="*.gltf"/>
  </mime-type>
  <mime-type type="model/gltf-binary">
    <comment>Binary glTF model</comment>
    <glob pattern="*.glb"/>
    <glob pattern="*.vrm"/>
  </mime-type>
  <mime-type type="model/obj">
    <comment>OBJ model</comment>
    <glob pattern="*.obj"/>
  </mime-type>
  <mime-type type="model/stl">
    <comment>STL model</comment>
    <glob pattern="*.stl"/>
  </mime-type>
  <mime-type type="application/x-ply">
    <comment>PLY model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/3mf">
    <comment>3MF model</comment>
    <glob pattern="*.3mf"/>
  </mime-type>
  <mime-type type="application/vnd.autodesk.fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada model</comment>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="image/x-3ds">
    <comment>3D Studio model</comment>
    <glob pattern="*.3ds"/>
  </mime-type>
  <mime-type type="model/vrml">
    <comment>VRML model</comment>
    <glob pattern="*.wrl"/>
    <glob pattern="*.vrml"/>
  </mime-type>
  <mime-type type="model/x3d+xml">
    <comment>X3D model</comment>
    <glob pattern="*.x3d"/>
  </mime-type>
  <mime-type type="model/step">
    <comment>STEP model</comment>
    <glob pattern="*.step"/>
    <glob pattern="*.stp"/>
  </mime-type>
  <mime-type type="model/iges">
    <comment>IGES model</comment>
    <glob pattern="*.iges"/>
    <glob pattern="*.igs"/>
  </mime-type>
</mime-info>

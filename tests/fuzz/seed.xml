<!-- Most tags, for the fuzzer and for the test of damaged files. -->
<scene version="3.0.0">
  <default name="side" value="32"/>
  <integrator type="path"><integer name="max_depth" value="6"/></integrator>
  <sensor type="thinlens">
    <float name="fov" value="40"/><float name="aperture_radius" value="0.1"/>
    <transform name="to_world"><lookat origin="1, 2, 5" target="0, 0, 0" up="0, 1, 0"/></transform>
    <film type="hdrfilm"><integer name="width" value="$side"/></film>
  </sensor>
  <emitter type="spot"><spectrum name="intensity" value="400:1, 700:2"/><float name="cutoff_angle" value="30"/></emitter>
  <emitter type="constant"><blackbody name="radiance" temperature="5000K" scale="0.0001"/></emitter>
  <texture type="checkerboard" id="squares">
    <rgb name="color0" value="0.1, 0.2, 0.3"/><transform name="to_uv"><scale x="2"/><rotate z="1" angle="20"/></transform>
  </texture>
  <bsdf type="blendbsdf" id="paint">
    <float name="weight" value="0.3"/>
    <bsdf type="roughplastic"><ref name="diffuse_reflectance" id="squares"/><float name="int_ior" value="1.6"/></bsdf>
    <bsdf type="mask"><bsdf type="principled"><float name="anisotropic" value="0.5"/></bsdf></bsdf>
  </bsdf>
  <shape type="shapegroup" id="pair">
    <shape type="cube"><ref id="paint"/></shape>
    <shape type="cylinder"><point name="p1" x="1" y="2"/><bsdf type="roughconductor"><float name="alpha_u" value="0.2"/></bsdf></shape>
  </shape>
  <shape type="instance">
    <ref id="pair"/><transform name="to_world"><matrix value="1 0 0 2 0 1 0 0 0 0 -1 0 0 0 0 1"/></transform>
  </shape>
  <shape type="rectangle"><boolean name="flip_normals" value="true"/><emitter type="area"><rgb name="radiance" value="3"/></emitter></shape>
</scene>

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
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fluxarium-run">
    <comment>Fluxarium run</comment>
    <icon name="fluxarium"/>
    <glob pattern="*.flux"/>
  </mime-type>
  <!-- application/toml has the same pattern, so the contents decide. -->
  <mime-type type="application/x-fluxarium-scene">
    <comment>Fluxarium scene</comment>
    <sub-class-of type="application/toml"/>
    <icon name="fluxarium"/>
    <glob pattern="*.toml"/>
    <magic priority="60">
      <match type="string" offset="0:512" value='solver = "fdtd"'/>
      <match type="string" offset="0:512" value='solver = "sph"'/>
      <match type="string" offset="0:512" value='solver = "reservoir"'/>
      <match type="string" offset="0:512" value='solver = "mapping"'/>
    </magic>
  </mime-type>
  <mime-type type="application/x-eclipse-deck">
    <comment>ECLIPSE reservoir deck</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.DATA" case-sensitive="true"/>
  </mime-type>
  <mime-type type="application/x-octomap">
    <comment>OctoMap voxel map</comment>
    <magic priority="60">
      <match type="string" offset="0" value="# Octomap OcTree binary file"/>
    </magic>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridarium-run">
    <comment>Gridarium run</comment>
    <comment xml:lang="de">Gridarium-Lauf</comment>
    <icon name="gridarium"/>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.run"/>
  </mime-type>
  <!-- Self-extracting installers end in .run too. With two types for it, the contents decide. -->
  <mime-type type="application/x-shellscript">
    <glob pattern="*.run"/>
  </mime-type>
  <mime-type type="application/x-gridarium-tasks">
    <comment>Gridarium exercises</comment>
    <comment xml:lang="de">Gridarium-Aufgaben</comment>
    <icon name="gridarium"/>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.tasks"/>
  </mime-type>
  <mime-type type="application/x-gridarium-handin">
    <comment>Gridarium hand-in</comment>
    <comment xml:lang="de">Gridarium-Abgabe</comment>
    <icon name="gridarium"/>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.handin"/>
  </mime-type>
  <mime-type type="application/x-kara-machine">
    <comment>Kara state machine</comment>
    <comment xml:lang="de">Kara-Automat</comment>
    <icon name="gridarium"/>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.kara"/>
  </mime-type>
  <mime-type type="application/x-kara-world">
    <comment>Kara world</comment>
    <comment xml:lang="de">Kara-Welt</comment>
    <icon name="gridarium"/>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.world"/>
  </mime-type>
</mime-info>

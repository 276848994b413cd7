<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-oddsmith">
    <comment>Oddsmith workbook</comment>
    <sub-class-of type="application/json"/>
    <icon name="oddsmith"/>
    <glob pattern="*.odds"/>
  </mime-type>
</mime-info>

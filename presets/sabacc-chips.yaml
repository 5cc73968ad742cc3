# yaml-language-server: $schema=preset.schema.json
#
# Sabacc for chips. Every other rule comes from sabacc.yaml, which explains them all.

extends: sabacc
stakes: chips
ante: 5

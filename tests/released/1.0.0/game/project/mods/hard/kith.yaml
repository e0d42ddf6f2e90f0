assets: art
mods: inner

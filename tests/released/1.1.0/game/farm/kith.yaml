mods: [mods/seasons]

assets: art

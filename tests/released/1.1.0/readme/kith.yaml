# Emberhold, the sample game: monsters march on a keep, and towers hold them off.
# `kith validate` checks it, and the demo plays it and follows every edit.
schemas: [schemas]
data: [data]

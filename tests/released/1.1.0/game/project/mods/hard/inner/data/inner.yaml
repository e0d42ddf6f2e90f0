{patch: bomb, components: {Fuse: {ticks: {$add: 1}}}}

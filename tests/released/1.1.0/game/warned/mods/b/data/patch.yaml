{patch: sign, components: {Sign: {size: 2}}}

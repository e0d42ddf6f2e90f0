id: café

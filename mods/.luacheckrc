-- Check with: luacheck --config mods/.luacheckrc mods examples bench test
std = "luajit"
max_line_length = 120

-- The shared server also runs on Lua 5.2 and later.
files["**/*gabp"] = { read_globals = { package = { fields = { "searchers" } } } }

files["**/luanti"] = {
	globals = { "core" },
	read_globals = { "minetest", "vector", "ItemStack", table = { fields = { "copy", "indexof", "insert_all" } } },
}

-- The LÖVE bridge works by replacing functions.
files["**/love*"] = { globals = { "love", "arg", "os" } }
files["**/window-game"] = { globals = { "love", "arg" } }
files["**/kiln"] = files["**/luanti"]

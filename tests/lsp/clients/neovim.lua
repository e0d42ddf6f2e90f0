-- Edits a project in Neovim, whose own client sends the changes and applies the answers.

local function wait_for(what, condition)
  assert(vim.wait(15000, condition, 10), "waited in vain for " .. what)
end

local function line()
  return vim.api.nvim_get_current_line()
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 15000)))
  return assert(answer.result, method .. " gave nothing")
end

local function go_to(word)
  assert(vim.fn.search(word, "cw") > 0, word)
end

local function problems(count, buffer)
  wait_for(count .. " diagnostics", function() return #vim.diagnostic.get(buffer) == count end)
  return vim.diagnostic.get(buffer)
end

local function main()
  vim.cmd("edit my\\ game/data/goblin.json")
  local goblin = vim.api.nvim_get_current_buf()
  vim.cmd("s/max/limit/")
  local found = problems(1, goblin)[1]
  assert(line():sub(found.col + 1, found.end_col) == '"limit"', "the columns count the emoji wrongly")

  go_to("limit")
  local range = vim.lsp.util.make_range_params(0, "utf-16").range
  vim.lsp.util.apply_workspace_edit(ask("codeAction", {range = range, context = {diagnostics = {}}})[1].edit, "utf-16")
  assert(line():find('{"max": 7}', 1, true), line())
  problems(0)

  go_to("max")
  assert(ask("hover").contents.value:find("was 20", 1, true))
  go_to("monster")
  vim.lsp.buf.definition()
  wait_for("the jump", function() return line() == "- id: monster" end)

  vim.cmd("s/monster/beast/")
  problems(1, goblin)
  vim.cmd("s/beast/monster/")
  problems(0)

  go_to("monster")
  vim.lsp.buf.rename("fiend")
  wait_for("the rename", function() return vim.fn.getline(1) == "- id: fiend" end)
  assert(vim.fn.getline(2) == "  formerly: [monster]")
  assert(vim.api.nvim_buf_get_lines(goblin, 0, 1, true)[1]:find('"extends": "fiend"', 1, true))

  vim.o.virtualedit = "onemore"
  vim.fn.append("$", "- {id: é😀, components: {Health: {ti")
  vim.fn.cursor(vim.fn.line("$"), 999)
  vim.lsp.util.apply_text_edits({ask("completion").items[1].textEdit}, vim.api.nvim_get_current_buf(), "utf-16")
  assert(line() == "- {id: é😀, components: {Health: {tint: ", line())
  vim.cmd("$delete")
  problems(0)

  vim.fn.writefile({"- component: Life"}, "my game/schemas/types.yaml")
  assert(problems(1, goblin)[1].code == "unknown-component")
end

local passed, reason = xpcall(main, debug.traceback)
io.stderr:write(passed and "" or reason .. "\n")
vim.cmd(passed and "qall!" or "cquit!")

-- Hovers and applies "Generate Javadoc" through Neovim's own commands, then prints what it saw.
local file, python = arg[1], arg[2]
vim.cmd("filetype on")
vim.lsp.config("javagist", { cmd = { python, "-m", "javagist", "serve" }, filetypes = { "java" } })
vim.lsp.enable("javagist")
vim.cmd.edit(file)

local function wait(what, condition)
  assert(vim.wait(60000, condition, 20), "timed out waiting for " .. what)
end

wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
vim.api.nvim_buf_set_lines(0, 0, 0, false, { "// \f 🎉 typed after opening" })
vim.fn.search("findProductByName")

vim.lsp.buf.hover()
wait("the hover", function() return #vim.api.nvim_list_wins() > 1 end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, false)

local before = vim.b.changedtick
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == "Generate Javadoc" end })
wait("the edit", function() return vim.b.changedtick ~= before end)
vim.cmd("silent write")
io.stdout:write(vim.json.encode(hover))

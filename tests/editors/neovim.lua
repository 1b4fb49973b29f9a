-- Run by `./dev neovim`, with glibview on the PATH. It sets Neovim up with the text in the manual, and then works on
-- a copy of the oval example as a student would.

local function read(path)
  return table.concat(vim.fn.readfile(path), '\n')
end

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), 'this never happened: ' .. what)
  print('neovim: ' .. what .. '\n')
end

local function go_to(pattern)
  vim.cmd('normal! gg')
  assert(vim.fn.search(pattern) > 0, 'there is no ' .. pattern)
end

local function buffer_has(name, text)
  local buffer = vim.fn.bufnr(name)
  return buffer > 0 and table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n'):find(text, 1, true) ~= nil
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  return client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 60000, 0).result
end

local function take_action(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
end

local root = vim.fs.dirname(vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0]))))
vim.cmd('filetype on')
assert(loadstring(read(root .. '/docs/students/editors.md'):match('```lua\n(.-)```')))()

local folder = vim.fn.tempname() .. '/my shaders'
vim.fn.mkdir(folder, 'p')
for _, name in ipairs({ 'oval.glib', 'oval.vert', 'oval.frag' }) do
  vim.fn.writefile(vim.fn.readfile(root .. '/scenes/' .. name), folder .. '/' .. name)
end
vim.cmd.edit(vim.fn.fnameescape(folder .. '/oval.frag'))
wait_for('the server starts', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)

go_to('^void main')
vim.fn.append(vim.fn.line('.') - 1, { 'uniform float uGlow;', '/* é😀 */ float half_tol() { return uToll / 2.; }' })
wait_for('a misspelt name is underlined', function()
  local problem = vim.diagnostic.get(0)[1]
  return problem and problem.code == 'unknown-name' and vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col) == 'uToll'
end)
go_to('uToll')
take_action("Write 'uTol'")
wait_for('its quick fix solves it', function() return #vim.diagnostic.get(0) == 0 and not buffer_has('oval.frag', 'uToll') end)

go_to('uTol /')
assert(ask('textDocument/hover').contents.value:find('on a slider from', 1, true), 'hover lacks the slider')
assert(#ask('textDocument/completion').items > 100, 'completion offers too little')
wait_for('names have semantic colours', function() return #(vim.lsp.semantic_tokens.get_at_pos() or {}) > 0 end)
vim.lsp.buf.rename('uSoftness')
wait_for('a rename reaches the scene', function() return buffer_has('oval.glib', 'uSoftness') and buffer_has('oval.frag', 'uSoftness') end)

go_to('uGlow')
take_action('Add a slider for this')
wait_for('a slider is added to the scene', function() return buffer_has('oval.glib', 'uGlow <') end)

vim.cmd.buffer('oval.glib')
wait_for('the scene has the server too', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
go_to('uSoftness')
assert(vim.uri_to_fname(ask('textDocument/definition')[1].uri) == folder .. '/oval.frag', 'the definition is elsewhere')

-- Types into one page, and prints what Neovim then shows in another. It works from Neovim 0.7 on.
local seen = {}

local function await(condition)
  assert(vim.wait(60000, condition, 10), 'timed out')
end

local function write()
  vim.cmd('edit docs/swarm.md')
  local config = { name = 'ikkan', cmd = { 'ikkan', 'server' }, root_dir = vim.fn.getcwd() }
  local client = (vim.lsp.start or vim.lsp.start_client)(config)
  vim.lsp.buf_attach_client(0, client)
  await(function() return (vim.lsp.get_client_by_id(client) or {}).initialized end)
  local docker = vim.fn.bufadd('docs/docker.md')
  vim.fn.bufload(docker)
  vim.cmd('%s/v3.4/v3.6/')
  await(function() return #vim.diagnostic.get(docker) > 0 end)
  local found = vim.diagnostic.get(docker)[1]
  seen.message = found.message
  seen.before = vim.api.nvim_buf_get_lines(docker, found.lnum, found.lnum + 1, true)[1]:sub(1, found.col)

  vim.cmd('hide buffer ' .. docker)
  vim.lsp.buf_attach_client(0, client)
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.lsp.buf.code_action()
  await(function() return #vim.diagnostic.get(docker) == 0 end)
  seen.after = vim.api.nvim_buf_get_lines(docker, 0, -1, true)
end

seen.failure = select(2, pcall(write))
io.stdout:write(vim.json.encode(seen))
vim.cmd('qall!')

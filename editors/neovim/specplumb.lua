-- For Neovim 0.11 or later. Put this in init.lua, or in a file of its plugin folder.
vim.lsp.config('specplumb', {
  cmd = { 'specplumb', 'lsp' },
  filetypes = { 'markdown', 'cucumber' },
  root_markers = { '.git', '.specplumb.toml' },
})
vim.lsp.enable('specplumb')

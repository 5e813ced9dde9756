-- An autumn wood in the middle of the world. It keeps off water, roads and cliffs by itself.
local wood = forest{
  at = {terrain.size_x / 2, terrain.size_y / 2},
  radius = math.min(terrain.size_x / 3, terrain.size_y / 3, 800),
  species = {oak = 3, birch = 2, maple = 2, spruce = 1},
  season = "autumn",
  clearings = 0.2,
  undergrowth = 0.4,
}

if wood then
  print(wood.objects .. " trees, bushes, rocks and stumps")
end

-- Figure 3 of Marshall, Wilson and Carlson's "Procedure Models for Generating Three-Dimensional
-- Terrain": ten poplars in a line, no two alike. Here it starts on the first dry ground it finds.
local gap = math.min(20, terrain.size_x / 22)
local x, y = terrain.size_x / 2 - 5 * gap, terrain.size_y / 2
for _ = 1, 1000 do
  if terrain.is_free(x + 5 * gap, y, 5 * gap) and terrain.slope(x + 5 * gap, y) < 10 then break end
  x, y = random(0, terrain.size_x - 10 * gap), random(0, terrain.size_y)
end

for i = 1, 10 do
  local extent = tree{species = "poplar", at = {x + gap * i, y}, leaves = random(1000, 3000),
                      height = random(15, 30), seed = i}
  print(("Poplar %d at %.0f, %.0f reaches %.1f m"):format(i, x + gap * i, y, extent.top))
end

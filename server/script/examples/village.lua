-- Looks for the most level free land, and settles there: a village, an orchard and three fields.
local function roughness(x, y)
  local sum = 0
  for east = -150, 150, 50 do
    for south = -150, 150, 50 do
      local is_open = terrain.is_free(x + east, y + south)
      sum = sum + (is_open and terrain.slope(x + east, y + south) or 45)
    end
  end
  return sum
end

local x, y = terrain.size_x / 2, terrain.size_y / 2
local least = roughness(x, y)
for _ = 1, 500 do
  local try_x, try_y = random(0, terrain.size_x), random(0, terrain.size_y)
  local found = roughness(try_x, try_y)
  if found < least then
    x, y, least = try_x, try_y, found
  end
end

village{at = {x, y}, houses = 36, landmark = "church"}
forest{box = {x - 220, y - 30, x - 150, y + 40}, species = "apple", spacing = 9}
for i, crop in ipairs{"wheat", "sunflower", "maize"} do
  local north = y - 170 + 70 * i
  field{box = {x + 140, north, x + 240, north + 70}, crop = crop}
end
print(("The village is at %.0f, %.0f"):format(x, y))

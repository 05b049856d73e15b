/** Places, travel and daily life. */
export const WORLD = `
place = location = venue = spot = point of interest = poi = 地点 = 位置 = 地方 > map;
map = 地图;
restaurant, cafe, coffee, bar, pub, shop, hotel, pharmacy, hospital, gas station, petrol, supermarket, grocery, gym,
  museum, park, parking, bank, atm, bakery, pizza, sushi, food, eat, lunch, dinner, breakfast, drink, dentist, doctor,
  school, cinema, hungry, thirsty, taco, burger, ramen, noodles, steak, vegan, cuisine, takeaway, brunch, beer, wine,
  ice cream, diner, bistro, barber, salon, spa, plumber, mechanic, vet, clinic, florist, bookstore, hardware store,
  grocery store, post office, laundry, motel, hostel, campsite, beach, zoo, gallery, theater, theatre, stadium,
  church, playground, nightlife, sightseeing, charger, where can i buy, where to buy, in town, downtown, mall,
  attraction, landmark, things to do, business, 餐厅, 饭店, 咖啡, 酒店, 医院, 药店, 超市, 加油站, 银行, 景点, 商店, 吃
  > place search;
nearby = near = nearest = closest = around here = close by = vicinity = neighborhood = 附近 = 周边 > place search;
opening hours, business hours, hours, open now, open on, open late, still open, phone number, rating, rated, 营业时间,
  评分 > place detail;
address = street = postal = postcode = zip code = avenue = 地址 = 街道 = 邮编;
coordinate = latitude = longitude = lat = lng = lon = lat long = gps = geocode = geolocation = 坐标 = 经纬度 = 经度
  = 纬度;
where is, on the map, pinpoint, position, 定位 > coordinate location; city = town = 城市 > location;
country = nation = 国家; region = area = district = 地区;
directions = route = itinerary = way to = way from = how do i get to = how to get to = get from = turn by turn = 路线
  = 怎么走 = 怎么去 = 导航 > map;
travel = trip = journey = commute = 旅行 = 出行 = 行程 = 通勤 > directions distance;
take home, get home, guide to, road, highway, quickest, fastest, shortest, traffic, taxi, detour, drive, walk, bike,
  cycling, transit, bus, train, subway, car, on foot, airport, station, navigate to, get to, 开车, 步行, 公交, 地铁
  > directions travel;
distance = how far = mile = kilometer = kilometre = km = mileage = far = apart = 距离 = 多远 = 公里;
how long, eta, travel time > distance duration; destination = 目的地; origin = 起点;
elevation = altitude = how high = sea level = how tall = above sea = 海拔 = 高度;
mountain, hill, terrain, peak, summit, steep, height > elevation; weather = forecast = 天气 = 预报;
temperature = degrees = 温度 = 气温 > weather;
rain, snow, sunny, wind, storm, humid, umbrella, hot, cold, warm, jacket, 下雨, 下雪 > weather;
flight = fly = plane = airline = airfare = 航班 = 机票; hotel = accommodation = lodging = stay = 酒店 = 住宿;
news = headline = current events = 新闻 = 资讯; music = song = track = tune = album = 音乐 = 歌曲 = 歌;
play = playback = put on = 播放; playlist = 歌单; artist = singer = band = 歌手;
volume = louder = quieter = mute = 音量; skip > next; light = lamp = bulb = brightness = dim = 灯;
device = gadget = 设备;
thermostat, heating, air conditioning, 空调 > temperature device; recipe = cook = dish = meal = 菜谱 = 食谱;
workout = exercise = fitness = 锻炼 = 运动; game = match = 比赛 = 游戏;
score = 比分; define = definition = meaning = dictionary = 定义 = 意思;

thai, italian, mexican, indian, vietnamese, korean, seafood, barbecue, cocktail, dessert, tea, snack, sandwich,
  buffet, deli, haircut, hairdresser, massage, toilet, restroom, bathroom, pool, garage, car wash, rental,
  dry cleaner, laundromat, library near, market, boutique, kiosk, the store, a store, shopping, fuel,
  charging station, emergency room, police, embassy, university, temple, monument, castle, trail, hike, resort, inn,
  to stay, to eat, to visit, to drink, around, in the area, walking distance, where can i get, where can i find,
  local business, 美食, 火锅, 公园, 厕所, 停车场, 商场, 理发, 健身房 > place search;
what time does, when does, closing time, opening time, any good, worth visiting, star rating, price level, wheelchair,
  amenities, number for, menu, reviews of, 几点关门, 几点开门, 电话 > place detail;
pin, dropped pin, where am i, my location, current location, what is at, which city, what city, what town,
  what street, 我在哪 > coordinate address;
arrive, arrival, walkable, driving time, minutes away, how close, farther, further, closer, journey time,
  when to leave, range > distance travel;
the way, lost my way, get there, go from, ride, ferry, tram, metro, uber, motorway, toll, shortcut to, head home,
  satnav > directions;
metres, meters, feet, altitude, uphill, slope, topography, depth, valley, climb > elevation;
college, campus, club, facility, farm, factory, garden, harbor, lake, river, bridge, tower, square, plaza,
  headquarters, outlet, retailer, chicken, breakfast place, flowers, clothes, shoes, groceries, medicine, lawyer,
  locksmith, electrician > place;
village, county, province, suburb, capital, island, coast, building, house, apartment, corner, intersection
  > address location;
vehicle, truck, motorcycle, scooter, rail, transport, lane, trek, tour, depart, departure, passenger, 打车, 骑车, 高铁
  > travel;
`;

// The YAML file of a ROS map, which names a picture and says which of its shades are free.
#pragma once

#include "io/binary/picture.hpp"
#include "io/input.hpp"

namespace wc::io {

struct RosMap {
  /// Joined to the folder of the YAML file.
  std::string image;
  Occupancy occupancy;
};

bool looks_like_ros_map(std::string_view head);
RosMap read_ros_map(Input& input, const std::string& path);

}  // namespace wc::io

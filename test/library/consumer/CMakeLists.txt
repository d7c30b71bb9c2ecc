# A user's project, which install.sh copies out of the checkout.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C)

find_package(ublock 0.1 REQUIRED)
add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE ublock::ublock)

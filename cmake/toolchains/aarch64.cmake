set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
# g++ would note each argument that its releases before 10 passed in another way.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
set(CMAKE_PROJECT_opgate_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/BorrowHeaders.cmake)
